"""The decoder against an enumeration of every derivation."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from indicmt.engine.arrays import offsets_of
from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.kneser_ney import estimate
from indicmt.engine.rules.table import LINK_BASE, PhraseTable
from indicmt.engine.search import features as f
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.fences import index_fences
from indicmt.engine.search.further import FurtherModel
from indicmt.engine.search.options import Offer
from indicmt.engine.search.settings import MAX_DISTORTION, SearchSettings
from indicmt.engine.sentences import Sentences
from indicmt.engine.trie import Trie

WORDS = 8  # ids 3 to 7 on both sides
COPY = 100  # a source word passes through as its id plus this
FURTHER = f.FIRST_TABLE + 3  # after two scores of one table and one of another
OFFERED = FURTHER + 2
FEATURES = OFFERED + 1


class Rule(NamedTuple):
    source: tuple
    target: tuple
    features: dict
    reordering: tuple = (0,) * 6


def phrase(random, shortest, longest, words=WORDS):
    return tuple(random.integers(3, words, random.integers(shortest, longest + 1)).tolist())


def random_rules(random, count, columns):
    def logs(size):
        return (-random.random(size, np.float32) * 3).tolist()

    sources = [phrase(random, 1, random.integers(1, 4), WORDS - 1) for _ in range(count)]
    return [
        Rule(source, phrase(random, 0, 3), dict(zip(columns, logs(len(columns)), strict=True)), tuple(logs(6)))
        for source in sorted(sources, key=lambda source: (len(source), source))
    ]


def table_of(rules):
    sources, source = Trie.build(Sentences.from_lists([rule.source for rule in rules]))
    links = [[place * LINK_BASE + len(rule.source) - 1 for place in range(len(rule.target))] for rule in rules]
    return PhraseTable(
        sources,
        offsets_of(np.bincount(source, minlength=sources.size)).astype(np.int32),
        *Trie.build(Sentences.from_lists([rule.target for rule in rules])),
        *Trie.build(Sentences.from_lists(links)),
        np.array([list(rule.features.values()) for rule in rules], np.float32),
        np.array([rule.reordering for rule in rules], np.float32),
        np.arange(len(rules), dtype=np.int32),
    )


def random_model(random):
    text = Sentences.from_lists([phrase(random, 1, 8) for _ in range(12)])
    return LanguageModel.from_ngrams(estimate(text, WORDS, int(random.integers(1, 6)))[0])


def random_system(seed, rules=7, **settings):
    """Two tables, up to two further language models, and weights of either sign."""
    random = np.random.default_rng(seed)
    tables = [random_rules(random, rules, (f.FIRST_TABLE, f.FIRST_TABLE + 1)), random_rules(random, 3, (FURTHER - 1,))]
    model = random_model(random)
    classes = random.integers(3, 5, WORDS, np.int32)
    further = [FurtherModel(random_model(random), classes), FurtherModel(random_model(random))][: seed % 3]
    weights = random.normal(0.1, 0.2, FEATURES)
    weights[f.UNKNOWN_WORDS] = 1
    settings = SearchSettings(**{"pop_limit": 20_000, "table_limit": 0} | settings)
    return Decoder(list(map(table_of, tables)), model, weights, settings, further), [*tables[0], *tables[1]], random


def decode(decoder, sentences, offers=(), zones=(), **arguments):
    source = Sentences.from_lists(sentences)
    return decoder.search(decoder.prepare(source, source.words + COPY, offers, zones), **arguments)


def derivations(options, words, limit, covered=frozenset(), end=0):
    """Every list of (start, rule) that Moses's distortion limit allows."""
    if len(covered) == words:
        yield []
        return
    gap = min(set(range(words)) - covered)
    for start, rule in options:
        span = range(start, start + len(rule.source))
        if not covered & set(span) and abs(start - end) <= limit and (start == gap or span.stop - gap <= limit):
            for rest in derivations(options, words, limit, covered | set(span), span.stop):
                yield [(start, rule), *rest]


def features_of(derivation, decoder):
    values = np.zeros(FEATURES)
    last_start, last_end, last = None, 0, None
    for start, rule in derivation:
        orientation = 0 if start == last_end else 1 if start + len(rule.source) == last_start else 2
        values[f.BACKWARD + orientation] += rule.reordering[orientation]
        values[f.FORWARD + orientation] += last.reordering[3 + orientation] if last else 0
        values[f.DISTORTION] -= abs(start - last_end)
        values[f.WORD_PENALTY] -= len(rule.target)
        values[f.PHRASE_PENALTY] += 1
        values[list(rule.features)] += list(rule.features.values())
        last_start, last_end, last = start, start + len(rule.source), rule
    words = tuple(word for _, rule in derivation for word in rule.target)
    values[f.LANGUAGE_MODEL] = decoder.model.logprobs(Sentences.from_lists([words]))[0]
    for place, (model, view, _) in enumerate(decoder.further, FURTHER):
        seen = words if view is None else [view[word] if word < WORDS else 0 for word in words]
        values[place] = model.logprobs(Sentences.from_lists([seen]))[0]
    return words, values


def keeps_zones(derivation, zones):
    """Each zone's words are translated in one run, its opening mark first and its closing mark last, both alone."""
    order = [start + word for start, rule in derivation for word in range(len(rule.source))]
    alone = {start for start, rule in derivation if len(rule.source) == 1}
    return all(
        {first, last} <= alone
        and sorted(order[order.index(first) : order.index(last) + 1]) == [*range(first, last + 1)]
        for first, last in zones
    )


def keeps_fences(derivation, walls, zones, limit):
    """A zone's phrases are consecutive, and no phrase passes a wall while an earlier word of its zone is left."""
    spans = [set(range(start, start + len(rule.source))) for start, rule in derivation]
    everything, zones = set().union(*spans), [set(range(*zone)) for zone in zones]
    for step, span in enumerate(spans):
        left = set().union(*spans[step:])
        for zone in zones:
            if zone & span and min(span) > min(left) and max(zone) - min(left) >= limit:
                return False
            if zone & left - span and (max(span) > max(zone) if zone & span else zone - left):
                return False
        for wall in walls:
            zone = min([everything, *(zone for zone in zones if {wall - 1, wall} <= zone)], key=len)
            if zone & span and max(span) >= wall and min(zone & left) < min(wall, *span):
                return False
    return True


def decode_fenced(decoder, sentence, walls, zones, **arguments):
    source = Sentences.from_lists([(3,), sentence])
    fences = index_fences(source, [wall + 1 for wall in walls], [(start + 1, end + 1) for start, end in zones])
    return decoder.search(decoder.prepare(source, source.words + COPY)._replace(fences=fences), **arguments)


def exhaustive(decoder, rules, sentence, extra=(), zones=(), fences=((), ())):
    """(score, words, features) of every derivation, the best first."""
    starts = range(len(sentence))
    options = [(at, rule) for at in starts for rule in rules if sentence[at : at + len(rule.source)] == rule.source]
    options += extra
    for at in set(starts) - {at for at, rule in options if len(rule.source) == 1}:
        options.append((at, Rule(sentence[at : at + 1], (sentence[at] + COPY,), {f.UNKNOWN_WORDS: f.UNKNOWN_COST})))
    every = derivations(options, len(sentence), decoder.settings.distortion_limit)
    every = (each for each in every if keeps_fences(each, *fences, decoder.settings.distortion_limit))
    scored = [features_of(derivation, decoder) for derivation in every if keeps_zones(derivation, zones)]
    return sorted(((values @ decoder.weights, words, values) for words, values in scored), key=lambda row: -row[0])


def distinct_scores(candidates):
    best = {}
    for score, words, *_ in candidates:
        best.setdefault(words, score)
    return best


@pytest.mark.parametrize("seed", range(40))
def test_a_wide_beam_finds_the_exact_k_best(seed):
    decoder, rules, random = random_system(seed, distortion_limit=[0, 1, 2, 3, 4, MAX_DISTORTION][seed // 3 % 6])
    sentence = phrase(random, 1, 5)
    expected = exhaustive(decoder, rules, sentence)

    found = decode(decoder, [sentence], k=30, distinct=False)
    assert found.scores == pytest.approx([score for score, _, _ in expected[:30]], abs=1e-3)
    assert found.features @ decoder.weights == pytest.approx(found.scores, abs=1e-3)
    for words, values in zip(found.words.to_lists(), found.features, strict=True):
        assert any(tuple(words) == other and np.allclose(values, true, atol=1e-3) for _, other, true in expected[:200])

    best, found = distinct_scores(expected), decode(decoder, [sentence], k=30)
    assert found.scores == pytest.approx(list(best.values())[:30], abs=1e-3)
    assert [best.pop(tuple(words)) for words in found.words.to_lists()] == pytest.approx(found.scores, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_a_line_of_several_sentences_has_one_list(seed):
    decoder, rules, random = random_system(seed)
    sentences = [phrase(random, 2, 3), (), phrase(random, 2, 3)]
    pairs = product(*(exhaustive(decoder, rules, sentence) for sentence in sentences if sentence))
    joined = sorted(((a[0] + b[0], a[1] + b[1]) for a, b in pairs), key=lambda row: -row[0])
    found = decode(decoder, sentences, k=20, lines=np.array([0, 0, 3]))
    assert found.words.to_lists()[0] == [] and found.first[1] == 1
    assert found.scores[1:] == pytest.approx(list(distinct_scores(joined).values())[:20], abs=1e-3)
    assert found.features @ decoder.weights == pytest.approx(found.scores, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_offers_compete_under_their_own_features(seed):
    decoder, rules, random = random_system(seed)
    sentence = phrase(random, 4, 4)
    offers = [Offer(1, 1, 2, [500, 4], {OFFERED: 2.0}), Offer(1, 1, 2, [501]), Offer(1, 3, 1, [], {OFFERED: -1.0})]
    extra = [(o.start, Rule(sentence[o.start : o.start + o.length], tuple(o.words), o.features)) for o in offers]
    found = decode(decoder, [(), sentence], offers, k=40, distinct=False)
    expected = exhaustive(decoder, rules, sentence, extra)
    assert found.scores[1:] == pytest.approx([score for score, _, _ in expected[:40]], abs=1e-3)


@pytest.mark.parametrize("limit", [0, 2, 3, 4, 6])
@pytest.mark.parametrize("zones", [[(1, 4)], [(0, 2), (3, 5)], [(1, 5), (2, 3)], [(2, 5)]])
def test_zones_allow_exactly_the_derivations_that_keep_them(zones, limit):
    decoder, rules, random = random_system(limit, rules=4, distortion_limit=limit)
    sentence = phrase(random, 6, 6)
    found = decode(decoder, [(3,), sentence], zones=[(a + 1, b + 1) for a, b in zones], k=50, distinct=False)
    expected = exhaustive(decoder, rules, sentence, zones=zones)
    assert found.scores[found.first[1] :] == pytest.approx([score for score, _, _ in expected[:50]], abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_the_narrowest_beam_never_gets_stuck_in_a_zone(seed):
    decoder, _, random = random_system(seed, rules=30, pop_limit=1)
    zones = [(1, 3), (5, 30), (7, 9), (10, 20), (12, 13), (33, 37), (38, 39)]
    found = decode(replace(decoder, weights=-abs(decoder.weights)), [phrase(random, 40, 40)], zones=zones)
    steps = [(start, Rule((0,) * length, (), {})) for start, length, _ in found.options.spans[found.steps["span"]]]
    assert sum(len(rule.source) for _, rule in steps) == 40 and keeps_zones(steps, zones)


@pytest.mark.parametrize("limit", [2, 4])
@pytest.mark.parametrize(
    "fences", [([3], []), ([], [(1, 4)]), ([2], [(0, 2), (2, 5)]), ([3], [(2, 5)]), ([2, 4], [(1, 6), (1, 3)])]
)
def test_walls_and_unmarked_zones_allow_exactly_the_derivations_that_keep_them(fences, limit):
    decoder, rules, random = random_system(limit, rules=6, distortion_limit=limit)
    sentence = (*rules[4].source, *rules[5].source, *phrase(random, 6, 6))[:6]
    found = decode_fenced(decoder, sentence, *fences, k=50, distinct=False)
    expected = exhaustive(decoder, rules, sentence, fences=fences)
    assert found.scores[found.first[1] :] == pytest.approx([score for score, _, _ in expected[:50]], abs=1e-3)


@pytest.mark.parametrize("seed", range(20))
def test_the_narrowest_beam_never_gets_stuck_between_fences(seed):
    limit = (3, 8, 60)[seed % 3]
    decoder, _, random = random_system(seed, rules=30, pop_limit=1, distortion_limit=limit)
    walls, zones = random.integers(1, 90, 9).tolist(), [(1, 3), (3, 80), (3, 9), (10, 20), (12, 13), (75, 80), (83, 90)]
    found = decode_fenced(replace(decoder, weights=-abs(decoder.weights)), phrase(random, 90, 90), walls, zones)
    spans = found.options.spans[found.steps["span"]][1:]
    steps = [(start - 1, Rule((0,) * length, (), {})) for start, length, _ in spans]
    assert spans["length"].sum() == 90 and keeps_fences(steps, walls, zones, limit)


@pytest.mark.parametrize("zones", [[(0, 2), (1, 3)], [(0, 1), (1, 2)], [(3, 4)], [(2, 9)]])
def test_zones_that_cross_are_refused(zones):
    with pytest.raises(ValueError, match="crosses"):
        decode(random_system(0)[0], [(3, 4, 5, 6), (3,)], zones=zones)


@pytest.mark.parametrize(("length", "pop_limit"), [(1, 50), (3, 1), (9, 50), (70, 3)])
def test_a_forced_offer_is_in_every_translation_whatever_it_costs(length, pop_limit):
    decoder, _, random = random_system(length, rules=30, pop_limit=pop_limit)
    offers = [Offer(0, 2, length, [500, 501], {f.UNKNOWN_WORDS: -1000}, forced=True), Offer(0, 1, 2, [502])]
    found = decode(decoder, [phrase(random, length + 5, length + 5)], offers, k=20)
    for words in found.words.to_lists():
        assert words.count(500) == 1 and words[words.index(500) + 1] == 501 and 502 not in words
    written, read = found.links()
    assert set(found.words.words[written[(read >= 2) & (read < 2 + length)]].tolist()) == {500, 501}


@pytest.mark.parametrize(
    "offers", [[Offer(0, 2, 2, [3])], [Offer(0, 0, 0, [3])], [Offer(0, start, 2, [3], forced=True) for start in (0, 1)]]
)
def test_offers_that_cannot_be_met_are_refused(offers):
    with pytest.raises(ValueError, match=r"fit|overlap"):
        decode(random_system(0)[0], [(3, 4, 5)], offers)


@pytest.mark.parametrize(("limit", "pop_limit"), [(0, 1), (6, 1), (6, 30), (MAX_DISTORTION, 5)])
def test_a_long_sentence_has_each_word_translated_once(limit, pop_limit):
    decoder, _, random = random_system(limit, rules=40, distortion_limit=limit, pop_limit=pop_limit)
    found = decode(decoder, [phrase(random, 700, 700)])
    spans = found.options.spans[found.steps["span"]]
    assert sorted(start + word for start, length, _ in spans.tolist() for word in range(length)) == list(range(700))
    assert abs(spans["start"][1:] - (spans["start"] + spans["length"])[:-1]).max() <= limit
    assert found.features @ decoder.weights == pytest.approx(found.scores, rel=1e-5)


def test_threads_batching_and_pruning_change_nothing():
    decoder, _, random = random_system(1, rules=60, pop_limit=8, table_limit=2)
    sentences = [phrase(random, 0, 15) for _ in range(40)]
    expected = decode(decoder, sentences, k=5).words.to_lists()
    pruned = decoder.pruned()
    assert np.diff(pruned.tables[0].first_rule).max() == 2 < np.diff(decoder.tables[0].first_rule).max()
    assert decode(decoder, sentences, k=5, jobs=3).words.to_lists() == expected
    assert decode(pruned, sentences, k=5).words.to_lists() == expected
    assert [words for line in sentences for words in decode(decoder, [line], k=5).words.to_lists()] == expected


def test_the_search_does_not_depend_on_the_scale_of_the_weights():
    decoder, _, random = random_system(2, rules=60, pop_limit=6)
    sentences = [phrase(random, 10, 15) for _ in range(20)]
    smaller = replace(decoder, weights=decoder.weights / 64)
    assert decode(smaller, sentences).words.to_lists() == decode(decoder, sentences).words.to_lists()


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_sentences_give_no_translations(jobs):
    found = decode(random_system(0)[0], [], jobs=jobs)
    assert found.first.tolist() == [0] and found.words.size == 0 and len(found.links()[0]) == 0


def test_weights_and_limits_that_the_kernels_cannot_take_are_refused():
    decoder = random_system(0)[0]
    wide = SearchSettings(distortion_limit=MAX_DISTORTION + 1)
    for change in ({"weights": decoder.weights[:5]}, {"weights": decoder.weights * np.nan}, {"settings": wide}):
        with pytest.raises(ValueError, match=r"weights|range"):
            replace(decoder, **change)
