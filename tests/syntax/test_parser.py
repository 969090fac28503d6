import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies

from indicmt.errors import IndicMTError
from indicmt.syntax.jackknife import jackknifed
from indicmt.syntax.parser import ENGLISH, MAX_WORDS, Parser, ParserSettings, train_parser
from indicmt.syntax.readers import read_treebank
from indicmt.syntax.tagger import TaggerSettings, train_tagger
from indicmt.syntax.treebank import Forest, Sentence
from trees import is_projective_tree

SMALL = ParserSettings(beam=4, epochs=5, folds=2, bits=14, tagger=TaggerSettings(epochs=3, bits=12))


def toy_treebank(size, seed):
    """Verb-final clauses whose nouns come in any order, each with a postposition that gives its role."""
    choose, sentences = random.Random(seed), []
    for _ in range(size):
        roles = choose.sample([("ne", "k1"), ("ko", "k2"), ("se", "k3")], choose.randint(1, 3))
        words = []
        for noun, (marker, label) in enumerate(roles):
            words += [
                (choose.choice(["ram", "sita", "ghar"]), "N", 2 * len(roles), label),
                (marker, "P", 2 * noun, "psp"),
            ]
        words.append((choose.choice(["dekha", "mara"]), "V", -1, "main"))
        forms, tags, heads, labels = map(list, zip(*words, strict=True))
        sentences.append(Sentence(forms, tags, tags, heads, labels))
    return sentences


def parse(parser, sentences, jobs=1):
    return parser.parse(Forest.of([Sentence.of(forms) for forms in sentences]), jobs).sentences()


@pytest.fixture(scope="module")
def toy():
    return train_parser(Forest.of(toy_treebank(200, 1)), SMALL)


@pytest.fixture(scope="module")
def english():
    return Parser.load(ENGLISH)


def test_a_toy_grammar_is_learnt_and_parsed_alike_on_any_number_of_threads(toy):
    unseen = toy_treebank(600, 2)
    for jobs in (1, 3):
        assert parse(toy, [sentence.forms for sentence in unseen], jobs) == unseen


def test_training_is_repeatable_and_reports_its_progress(toy):
    parts = []
    again = train_parser(Forest.of(toy_treebank(200, 1)), SMALL, progress=parts.append)
    assert np.array_equal(again.head_weights, toy.head_weights)
    assert np.array_equal(again.label_weights, toy.label_weights)
    assert parts == sorted(parts) and parts[-1] == 1


def test_the_stored_words_keep_nothing_of_their_order_in_the_text(toy):
    assert list(toy.tagger.lexicon.words) == ["dekha", "ghar", "ko", "mara", "ne", "ram", "se", "sita"]


def test_crossing_trees_are_learnt_as_lifted_ones():
    forms = ["a", "hearing", "starts", "today", "on", "it"]
    crossing = Sentence(forms, forms, forms, [1, 2, -1, 2, 5, 1], ["det", "nsubj", "root", "obl", "case", "nmod"])
    [parsed] = parse(train_parser(Forest.of([crossing] * 30), SMALL), [forms])
    assert parsed == replace(crossing, heads=[1, 2, -1, 2, 5, 2])


def test_a_treebank_without_trees_is_refused():
    tagged = [replace(sentence, heads=[-1] * len(sentence.forms)) for sentence in toy_treebank(9, 1)]
    with pytest.raises(IndicMTError, match="fewer than two sentences with heads"):
        train_parser(Forest.of(tagged), SMALL)


def test_jackknifed_tags_come_from_the_other_folds():
    halves = [replace(Sentence.of(["word"]), xpos=[tag]) for tag in "AABB"]
    tagged = jackknifed(Forest.of(halves), lambda part: train_tagger(part, SMALL.tagger), 2)
    assert tagged.xpos.strings() == list("BBAA")


def test_empty_and_overlong_sentences_pass_through(toy):
    empty, longest, overlong = parse(toy, [[], ["ram"] * MAX_WORDS, ["ram"] * (MAX_WORDS + 1)])
    assert empty.heads == [] and parse(toy, []) == []
    assert longest.heads.count(-1) == 1
    assert set(overlong.heads) == {-1} and set(overlong.labels) == {"_"}


def test_a_saved_parser_is_the_same(toy, tmp_path):
    toy.save(tmp_path / "model")
    loaded = Parser.load(tmp_path / "model")
    assert (loaded.beam, loaded.labels) == (toy.beam, toy.labels)
    assert np.array_equal(loaded.head_weights, toy.head_weights)
    assert np.array_equal(loaded.label_weights, toy.label_weights)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 0}, "its format is 0"), ({"beam": 0}, "its beam is 0"), ({"labels": []}, "labels.npz")],
)
def test_a_damaged_parser_is_refused(toy, tmp_path, change, message):
    toy.save(tmp_path)
    path = tmp_path / "parser.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(IndicMTError, match=message):
        Parser.load(tmp_path)


def test_a_missing_parser_is_refused(tmp_path):
    with pytest.raises(IndicMTError, match="Cannot read a parser"):
        Parser.load(tmp_path)


@given(
    strategies.lists(
        strategies.sampled_from(["the", "dog", "of", "ran", ",", "and"]) | strategies.text(min_size=1), min_size=1
    )
)
def test_any_words_get_one_tree(english, forms):
    [parsed] = parse(english, [forms])
    assert parsed.forms == forms and is_projective_tree(parsed.heads)
    assert [label == "root" for label in parsed.labels] == [head == -1 for head in parsed.heads]


@pytest.mark.parametrize("first", ["The", "the"])
def test_english_has_penn_tags_and_label_subtypes(english, first):
    [parsed] = parse(english, [f"{first} letters were written by her 10 friends .".split()])
    assert " ".join(parsed.xpos) == "DT NNS VBD VBN IN PRP$ CD NNS ."
    assert parsed.heads == [1, 3, 3, -1, 7, 7, 7, 3, 3]
    assert " ".join(parsed.labels) == "det nsubj:pass aux:pass root case nmod:poss nummod obl:agent punct"


def test_the_english_model_is_small():
    assert sum(path.stat().st_size for path in ENGLISH.iterdir()) < 8_000_000


def test_the_english_model_fits_this_version_of_the_features(english, real_data):
    gold = Forest.of(read_treebank(real_data("ud-english-ewt") / "en_ewt-ud-dev.conllu"))
    parsed = english.parse(gold)
    labelled = np.array(parsed.labels.strings()) == np.array(gold.labels.strings())
    assert np.mean(labelled & (parsed.heads.words == gold.heads.words)) > 0.81


def test_the_shipped_model_holds_no_ones_address():
    words = json.loads((ENGLISH / "tagger.json").read_bytes())["words"]
    assert len(words) > 5000 and not [word for word in words if re.search(r"\w@\w|://|\d{3}-\d{4}", word)]
