"""The statistical transliterator and its parts, on a toy script in which a letter depends on the next one."""

import math
import random
from functools import cache

import numpy as np
import pytest

from indicmt.engine.lm.counts import count_ngrams
from indicmt.engine.lm.kneser_ney import estimate
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import BEGIN
from indicmt.errors import IndicMTError
from indicmt.transliterate import statistical
from indicmt.transliterate.edits import GAP, MAX_LETTERS, align_letters, reestimate, spell_out, uniform_edits
from indicmt.transliterate.graphones import learn_graphones, mirrored
from indicmt.transliterate.mining import mine
from indicmt.transliterate.network import network_logprobs
from indicmt.transliterate.ngrams import ORDER, prune
from indicmt.transliterate.statistical import Transliterator, ranked, train_transliterator

CONSONANTS = {"k": "क", "kh": "ख", "m": "म", "r": "र", "s": "स", "sh": "श", "t": "त", "x": "क्स"}
VOWELS = {"a": "", "aa": "ा", "i": "ि", "o": "ो"}
SYLLABLES = [(c + v, CONSONANTS[c] + VOWELS[v]) for c in CONSONANTS for v in VOWELS]


def toy_pairs(count, seed):
    rng = random.Random(seed)
    return [tuple(map("".join, zip(*rng.choices(SYLLABLES, k=rng.randint(3, 5)), strict=True))) for _ in range(count)]


@pytest.fixture(scope="module")
def model():
    return train_transliterator(toy_pairs(500, 1))


@pytest.mark.parametrize("direction", [1, -1])
def test_new_words_are_spelt_in_either_direction(direction):
    train = toy_pairs(500, 1)
    test = [pair[::direction] for pair in toy_pairs(100, 2) if pair not in train]
    found = train_transliterator([pair[::direction] for pair in train]).candidates([word for word, _ in test], 1)
    assert sum(best[0][0] == right for best, (_, right) in zip(found, test, strict=True)) >= 0.95 * len(test)


def test_lists_are_distinct_ordered_and_normalised(model):
    for found in model.candidates(["khaasho", "taxi"], 5):
        spellings, scores = zip(*found, strict=True)
        assert 1 < len(set(spellings)) == len(spellings) <= 5
        assert list(scores) == sorted(scores, reverse=True)
        assert sum(map(math.exp, scores)) == pytest.approx(1)


def test_case_and_accents_are_ignored_and_unspellable_words_get_nothing(model):
    plain, marked, *rest = model.candidates(["kamo", "KÁMO", "", "kaz", "ka1", "कम", "ka" * MAX_LETTERS], 2)
    assert plain == marked != []
    assert rest == [[]] * 5
    assert model.candidates([], 1) == []
    assert model.candidates([""], 1) == [[]]


def test_equal_spellings_add_up_and_ill_formed_ones_go():
    scored = [("िक", 0.0), ("का", math.log(0.3)), ("क", math.log(0.25)), ("क", math.log(0.25))]
    assert [(word, round(math.exp(score), 3)) for word, score in ranked(scored, 5)] == [("क", 0.625), ("का", 0.375)]


def test_target_words_settle_what_the_pairs_leave_open():
    pairs = [(source, target.replace("त", letter)) for source, target in toy_pairs(200, 1) for letter in "तट"]
    for word in ("मोतिरा", "मोटिरा"):
        words = [word + ending for _, ending in SYLLABLES]
        assert train_transliterator(pairs, words=words).candidates(["motiraa"], 1)[0][0][0] == word


def test_jobs_change_nothing(model, monkeypatch):
    words = [word for word, _ in toy_pairs(30, 3)]
    expected = model.candidates(words, 3)
    monkeypatch.setattr(statistical, "SHARD_PATHS", 50)
    assert train_transliterator(toy_pairs(500, 1), jobs=2).candidates(words, 3, jobs=2) == expected


def test_one_pair_is_enough_and_none_is_refused():
    assert train_transliterator([("ki", "कि")]).candidates(["kiki"], 1) == [[("किकि", 0.0)]]
    with pytest.raises(IndicMTError, match="no word pairs"):
        train_transliterator([("", "क"), ("k" * (MAX_LETTERS + 1), "क")])


def test_saving_and_loading(model, tmp_path):
    model.save(tmp_path)
    assert Transliterator.load(tmp_path).candidates(["shoxi"], 4) == model.candidates(["shoxi"], 4)


@pytest.mark.parametrize("array", ["forward", "source", "lengths", "joint.children", "joint.words"])
def test_a_damaged_model_is_refused(model, tmp_path, array):
    model.save(tmp_path)
    path = tmp_path / "transliterator.npz"
    with np.load(path) as stored:
        arrays = dict(stored)
    np.savez(path, **arrays | {array: arrays[array][:-1]})
    with pytest.raises(IndicMTError, match="Cannot read a transliterator"):
        Transliterator.load(tmp_path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(IndicMTError, match="Cannot read a transliterator"):
        Transliterator.load(tmp_path)


@cache
def alignments(source, target):
    """Every sequence of edits that writes the two words."""
    if not source and not target:
        return [[]]
    steps = [(i, j) for i, j in ((1, 1), (1, 0), (0, 1)) if i <= len(source) and j <= len(target)]
    return [
        [(source[0] if i else GAP, target[0] if j else GAP), *rest]
        for i, j in steps
        for rest in alignments(source[i:], target[j:])
    ]


def test_em_matches_a_sum_over_all_alignments():
    pairs = [("kha", "ख"), ("xi", "क्सि"), ("ki", "कि")]
    letters, alphabet, _ = spell_out(pairs)
    edits = np.random.default_rng(1).random(uniform_edits(letters).shape) / 10
    weights, rivals = np.array([1.0, 2, 3]), np.array([0, 1e-4, 1e-2])
    counts, posteriors = np.zeros_like(edits), []
    for pair, weight, rival in zip(pairs, weights, rivals, strict=True):
        paths = alignments(*(tuple(alphabet.encode([word]).words) for word in pair))
        masses = [math.prod(edits[edit] for edit in path) for path in paths]
        posteriors.append(sum(masses) / (sum(masses) + rival))
        for path, mass in zip(paths, masses, strict=True):
            for edit in path:
                counts[edit] += weight * mass / (sum(masses) + rival)
    new, found = reestimate(letters, edits, weights, rivals)
    assert found == pytest.approx(posteriors)
    assert new == pytest.approx(counts / counts.sum(), abs=1e-3)


def test_lone_target_letters_join_the_source_letter_before():
    letters, alphabet, _ = spell_out([("xih", "क्सि")])
    edits = uniform_edits(letters) + 1e-6
    for pair in ("xक", "iि"):
        edits[tuple(alphabet.encode([pair]).words)] = 0.4
    edits[GAP], edits[:, GAP] = 0.3, 0.3
    assert align_letters(letters, edits).lengths.tolist() == [3, 1, 0]


def test_graphones_spell_both_words_and_mirror():
    letters, _, _ = spell_out(toy_pairs(50, 1))
    graphones, text = learn_graphones(letters, np.ones(50))
    assert np.array_equal(graphones.source[text.words], letters.source.words)
    assert np.array_equal(graphones.written(text).words, letters.target.words)
    assert np.array_equal(mirrored(graphones.mirrored().written(mirrored(text))).words, letters.target.words)


def test_a_network_shares_all_probability_among_the_paths_of_a_word(model):
    graphones = model.parameters.graphones
    first, second = (np.flatnonzero(graphones.source == letter) for letter in np.unique(graphones.source)[1:3])
    paths = Sentences.from_lists([[a, b] for a in first for b in second])
    assert paths.size > 1
    assert np.exp(network_logprobs(model.parameters.forward, graphones, paths)).sum() == pytest.approx(1, abs=1e-4)


def test_a_pruned_model_is_smaller_and_still_sums_to_one():
    letters, alphabet, _ = spell_out(toy_pairs(200, 1))
    whole, _ = estimate(letters.source, len(alphabet), ORDER)
    pruned = prune(whole, count_ngrams(letters.source, len(alphabet), ORDER), 200)
    assert 200 <= pruned.trie.size < 220 < whole.trie.size
    # After each one-letter history, the listed successors and the rest, backed off, share all the probability.
    parent, word = np.divmod(pruned.trie.keys[1:], 1 << 32)
    probability = np.exp(pruned.logprob[1:])
    unigram = dict(zip(word[parent == 0], probability[parent == 0], strict=True))
    unigram.pop(BEGIN)
    for node in np.flatnonzero(parent == 0) + 1:
        rest = sum(mass for other, mass in unigram.items() if other not in word[parent == node])
        assert probability[parent == node].sum() + rest * np.exp(pruned.backoff[node]) == pytest.approx(1, abs=1e-3)


def test_mining_finds_transliterations_among_unrelated_pairs():
    related = toy_pairs(100, 1)
    unrelated = [
        (source, target) for (source, _), (_, target) in zip(toy_pairs(500, 2), toy_pairs(500, 3), strict=True)
    ]
    found = mine([*related, *unrelated, ("", "क")]) > 0.5
    assert found[:100].sum() >= 95
    assert found[100:].sum() <= 15
    assert not found[-1]
    assert (mine(unrelated) > 0.5).sum() <= 25
    assert len(mine([])) == 0
