import json
import random
from dataclasses import replace

import numpy as np
import pytest

from indicmt.errors import IndicMTError
from indicmt.syntax.tagger import Tagger, TaggerSettings, train_tagger
from indicmt.syntax.treebank import Forest, Sentence

SETTINGS = TaggerSettings(bits=14)
UNIVERSAL = {"DM": "DET", "PR": "PRON", "NN": "NOUN", "VM": "VERB", "PUNC": "PUNCT"}


def toy(count, seed):
    """Nouns and verbs are new each time and known by their endings. 'ऊ' is known only by what follows."""
    chance = random.Random(seed)

    def word(ending):
        return "".join(chance.choices("कखगचजटडतदनपबमरस", k=4)) + ending

    sentences = []
    for _ in range(count):
        subject = chance.choice([[("ऊ", "PR")], [("ऊ", "DM"), (word("वा"), "NN")], [(word("वा"), "NN")]])
        forms, tags = zip(*subject, (word("ेला"), "VM"), ("।", "PUNC"), strict=True)
        sentences.append(replace(Sentence.of(forms), xpos=list(tags), upos=[UNIVERSAL[tag] for tag in tags]))
    return sentences


def bare(sentences):
    return Forest.of([Sentence.of(sentence.forms) for sentence in sentences])


def blanked(sentences, column):
    return [replace(sentence, **{column: ["_"] * len(sentence.forms)}) for sentence in sentences]


@pytest.fixture(scope="module")
def tagger():
    return train_tagger(Forest.of(toy(300, 1)), SETTINGS)


@pytest.mark.parametrize("jobs", [1, 2])
def test_unknown_and_ambiguous_words_get_both_tags(tagger, jobs):
    test = toy(2500, 2)
    assert tagger.tag(bare(test), jobs).sentences() == test


def test_empty_input_and_empty_sentences_pass_through(tagger):
    test = [Sentence.of([]), *toy(1, 2), Sentence.of([])]
    assert tagger.tag(bare(test)).sentences() == test
    assert tagger.tag(bare([])).sentences() == []


def test_a_treebank_with_one_column_of_tags():
    test = toy(20, 2)
    own = train_tagger(Forest.of(blanked(toy(300, 1), "upos")), SETTINGS)
    assert own.tag(bare(test)).sentences() == blanked(test, "upos")
    universal = train_tagger(Forest.of(blanked(toy(300, 1), "xpos")), SETTINGS)
    assert universal.tag(bare(test)).sentences() == [replace(sentence, xpos=sentence.upos) for sentence in test]


def test_blank_tags_are_not_learnt():
    tagger = train_tagger(Forest.of(toy(30, 1) + blanked(toy(10, 2), "xpos")), SETTINGS)
    assert tagger.xpos.names == sorted(UNIVERSAL)


@pytest.mark.parametrize("sentences", [[], toy(3, 1)])
def test_a_treebank_without_tags_is_refused(sentences):
    with pytest.raises(IndicMTError, match="no tag"):
        train_tagger(bare(sentences), SETTINGS)


def test_raw_text_teaches_the_class_of_words_that_the_treebank_lacks():
    words = [(chr(0x4E00 + number), "AB"[number % 2]) for number in range(600)]  # no affix in common
    mono = [[f"{tag}{side}", form, f"{side}{tag}"] for form, tag in words for side in "xyz"]
    mono += [[form] for form, _ in words]
    sentences = [replace(Sentence.of([form]), xpos=[tag]) for form, tag in words]

    def accuracy(mono):
        tagged = train_tagger(Forest.of(sentences[:500]), SETTINGS, mono=mono).tag(bare(sentences[500:]))
        return np.mean([ours == gold for ours, gold in zip(tagged.sentences(), sentences[500:], strict=True)])

    assert accuracy([]) < 0.7 < 0.9 < accuracy(mono)


def test_spellings_that_unicode_equates_have_the_same_traits(tagger):
    composed, decomposed = tagger.lexicon.traits(["ल\u095cका", "लड\u093cका"])
    assert np.array_equal(composed, decomposed)


def test_training_repeats_and_reports_progress(tagger):
    done = []
    again = train_tagger(Forest.of(toy(300, 1)), SETTINGS, progress=done.append)
    assert np.array_equal(again.xpos.weights, tagger.xpos.weights)
    assert done == sorted(done)
    assert done[-1] == 1


def test_a_saved_tagger_tags_alike_and_its_format_is_checked(tagger, tmp_path):
    tagger.save(tmp_path)
    test = toy(50, 2)
    assert Tagger.load(tmp_path).tag(bare(test)).sentences() == test
    np.savez(tmp_path / "lexicon.npz", entries=tagger.lexicon.entries[:, :2])
    with pytest.raises(IndicMTError, match="lexicon does not match"):
        Tagger.load(tmp_path)
    (tmp_path / "tagger.json").write_text(json.dumps({"format": 0}))
    with pytest.raises(IndicMTError, match="format is 0"):
        Tagger.load(tmp_path)
    with pytest.raises(IndicMTError, match="syntax train"):
        Tagger.load(tmp_path / "absent")
