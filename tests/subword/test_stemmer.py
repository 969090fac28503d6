"""The stemmer, on made-up paradigms and on treebanks."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.subword.stemmer import Stemmer
from indicmt.subword.suffixes import without_suffix

STEMS = ["".join(letters) for letters in product("कगचपम", "ाु", "टदलस")]
ENDINGS = ["", "ों", "ाला", "ाने"]
WORDS = Counter(stem + ending for stem, ending in product(STEMS, ENDINGS))
LEARNT = Stemmer.learn(WORDS, "mr")


def test_suffixes_are_learnt_and_cut_from_unseen_words():
    assert LEARNT.suffixes >= set(ENDINGS) - {""}
    assert {LEARNT.stem("शहर" + ending) for ending in ENDINGS} == {"शहर"}


def test_the_order_of_words_and_those_that_never_occur_change_nothing():
    unseen = {stem + "ीत": 0 for stem in STEMS}
    assert Stemmer.learn(dict(reversed(WORDS.items())) | unseen, "mr") == LEARNT


def test_an_empty_corpus_cuts_nothing():
    assert Stemmer.learn({}, "mr").stem("शहराला") == "शहराला"


@pytest.mark.parametrize(
    ("language", "forms"), [("en", "Walked walking walks"), ("hi", "लड़का लड़के लड़कों"), ("ta", "நதி நதியின்")]
)
def test_snowball_needs_no_corpus(language, forms):
    assert len(set(map(Stemmer.learn({}, language).stem, forms.split()))) == 1


@pytest.mark.parametrize("token", ["", "1990s", "।", "a.b/cats"])
def test_what_is_no_word_is_not_cut(token):
    assert Stemmer.learn({}, "en").stem(token) == token


@pytest.mark.parametrize(
    ("word", "stems"),
    [("पेड\u093cों", ["पे", "पेड\u093c", "पेड\u093cो"]), ("सत्य", ["सत"]), ("वार्\u200dया", ["वा", "वार", "वार्\u200dय"])],
)
def test_no_cut_parts_a_nukta_or_joiner_or_leaves_half_a_conjunct(word, stems):
    assert {without_suffix(word, {word[place:]}) for place in range(len(word))} == {*stems, word}


@given(st.text("कलनाोें्\u093c\u200d", min_size=1))
def test_a_learnt_stem_begins_its_word_and_no_stem_is_empty(word):
    assert LEARNT.stem(word) and word.startswith(LEARNT.stem(word))
    assert Stemmer.learn({}, "hi").stem(word)


@pytest.mark.parametrize("stemmer", [LEARNT, Stemmer.learn({}, "hi")])
def test_a_stemmer_survives_json_and_threads(stemmer):
    copy = Stemmer.from_json(json.loads(json.dumps(stemmer.to_json())))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(copy.stem, WORDS)) == list(map(stemmer.stem, WORDS))


def pairs_alike(keys):
    return sum(count * (count - 1) for count in Counter(keys).values())


@pytest.mark.parametrize(
    ("name", "file"), [("ud-hindi-pud", "hi_pud-ud-test.conllu"), ("ud-urdu-udtb", "ur_udtb-ud-dev.conllu")]
)
def test_learnt_stems_group_words_as_lemmas_do(real_data, name, file):
    rows = (line.split("\t") for line in (real_data(name) / file).read_text(encoding="utf-8").splitlines())
    lemmas = {row[1]: row[2] for row in rows if row[0].isdigit() and row[2] != "_"}
    stems = list(map(Stemmer.learn(dict.fromkeys(lemmas, 1), "xx").stem, lemmas))
    right = pairs_alike(zip(stems, lemmas.values(), strict=True))
    assert 2 * right / (pairs_alike(stems) + pairs_alike(lemmas.values())) > 0.35
