"""Whole systems that guess or convert, on the toy corpus and on Gujarati made from its Hindi."""

from itertools import product
from pathlib import Path

import pytest
import regex

import indicmt
from commands import output_of, refusal_of
from indicmt.errors import IndicMTError
from indicmt.pipeline.guessing.transliterators import learn_transliterator, load_transliterator
from indicmt.pipeline.planning.guessing import read_names
from indicmt.pipeline.registry import Registry
from toy_language import QUICK, build_toy, toy_pairs, write_corpus, write_set

GUJARATI = {code: code + 0x180 for code in range(0x901, 0x950)}
PAIR = Registry(Path(__file__).parent).pair("en-hi")
LATIN = regex.compile("[A-Za-z]")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("guessing")
    (root / "names.txt").write_bytes("Goat\nRed Bird\tरेड बर्ड\nKamal Ram-Lal\n".encode())
    lexicon = write_set(root / "words", [("tiger", "बाघ")])
    corpus, settings = write_corpus(root / "corpus"), {"unknown.names": "names.txt"}
    return build_toy(corpus, settings, system="phrase-translit", lexicon=lexicon, workspace=root, jobs=1)


@pytest.fixture(scope="module")
def translate(built):
    return indicmt.Translator.load(model=built.model, jobs=1).translate


def related_corpus(folder):
    folder.mkdir()
    lines = "".join(f"{hindi}\n" for _, hindi in toy_pairs(0, 100))
    (folder / "train.hi").write_bytes(lines.encode())
    (folder / "train.gu").write_bytes(lines.translate(GUJARATI).encode())
    return folder


def test_known_words_are_translated_and_the_build_says_what_spells_the_rest(built):
    assert built.scores["bleu"] > 90
    assert any("Only 0 transliterations" in warning and "built-in model" in warning for warning in built.warnings)


@pytest.mark.parametrize(
    ("word", "expected"),
    [("horses", "जब"), ("fissh", "चप"), ("tigers", "बाघ"), ("BBC", "बीबीसी"), ("Kamal", "कमल")],
)
def test_an_unknown_word_is_guessed(translate, word, expected):
    output = translate(f"The big dog sees the old {word}.")
    assert expected in output
    assert not LATIN.search(output)


def test_a_compound_is_offered_by_its_parts(built):
    entries = indicmt.Translator.load(model=built.model).nbest("birdhorse", 30)
    assert any(entry.text == "गन जब" and entry.features["guess.parts"] == [1] for entry in entries)


def test_a_listed_name_is_not_translated_though_the_word_is(translate):
    word, name, fixed = translate([f"The big dog sees the {thing}." for thing in ("old goat", "old Goat", "Red Bird")])
    assert "छर" in word
    assert "छर" not in name
    assert regex.search("गो[टत]", name)
    assert "रेड बर्ड" in fixed


def test_the_words_of_a_listed_name_stay_together_and_in_order(built):
    entries = indicmt.Translator.load(model=built.model).nbest("The dog sees Kamal Ram-Lal.", 200)
    assert "कमल राम-लाल" in entries[0].text
    for entry in entries:
        places = sorted({written for read, written in entry.alignment if 3 <= read <= 6})
        assert places == list(range(places[0], places[0] + 4))
        assert entry.tokens[places[2]] == "@-@"


@pytest.mark.parametrize("span", ["https://example.org/cats", "kamal@example.org", "3.14", "{name}", "notes_v2.txt"])
def test_protected_spans_are_untouched(translate, span):
    assert span in translate(f"The big Kamal sees {span} and the dog.")


def test_marks_show_the_guesses_and_nothing_else(built):
    arguments, line = ("translate", "--model", built.model), "big dog 12 old horses\n"
    marked = output_of(*arguments, "--mark-unknown", stdin=line)
    assert regex.findall(r"(\w+)\*", marked) == ["जब"]
    assert marked.replace("*", "") == output_of(*arguments, stdin=line)


def test_every_word_of_an_unknown_run_is_marked(here):
    result = build_toy(write_corpus(here / "corpus"), jobs=1)
    output = indicmt.Translator.load(model=result.model, mark_unknown=True).translate("The dog sees Kamal Nath.")
    assert "Kamal* Nath*" in output


def test_odd_lines_are_translated(translate):
    lines = ["", "x" * 5000, "Ünï-çödé 'x' a-b-c Dr.X 3kg", "Goat " * 300, "(Red Bird) <b>Goat</b> Red", "漢字 कम"]
    assert [bool(output) for output in translate(lines)] == [bool(line) for line in lines]


def test_guessing_combines_with_reordering(here):
    (here / "names.txt").write_bytes("Red Bird\tरेड बर्ड\n".encode())
    settings = {"unknown.method": "guess", "unknown.names": "names.txt"}
    result = build_toy(write_corpus(here / "corpus"), settings, system="preorder-hindi", jobs=1)
    output = indicmt.Translator.load(model=result.model).translate("The big Kamal sees the Red Bird.")
    assert regex.search("कमल.*रेड बर्ड.*पोम", output)


@pytest.mark.parametrize(
    ("settings", "served", "expected"),
    [
        ({}, "direct, converting unknown words", "ભારત"),
        ({"unknown.few_lines": 50}, "direct", "भारत"),
        ({"unknown.method": "copy"}, "direct", "भारत"),
        ({"unknown.method": "convert", "unknown.few_lines": 50}, "direct", "ભારત"),
    ],
)
def test_a_pair_with_few_lines_falls_back_on_converting(here, settings, served, expected):
    result = indicmt.build("hi-gu", related_corpus(here / "corpus"), system="phrase", settings=QUICK | settings, jobs=1)
    output = indicmt.Translator.load(model=result.model).translate("भारत ने https://example.org/भारत Delhi")
    assert result.served == served
    assert {expected, "https://example.org/भारत", "Delhi"} <= set(output.split())


def test_a_word_that_begins_with_a_digit_is_converted_and_marked(here):
    result = indicmt.build("hi-gu", related_corpus(here / "corpus"), system="phrase", settings=QUICK, jobs=1)
    output = indicmt.Translator.load(model=result.model, mark_unknown=True).translate("5वीं 12")
    assert set(output.split()) == {"5વીં*", "12"}


@pytest.mark.parametrize(("pair", "line", "expected"), [("hi-gu", "भारत", "ભારત"), ("hi-en", "सीता", "Sita")])
def test_too_few_mined_pairs_fall_back_on_rules(here, pair, line, expected):
    corpus = (related_corpus if pair == "hi-gu" else write_corpus)(here / "corpus")
    result = indicmt.build(pair, corpus, system="phrase-translit", settings=QUICK, jobs=1)
    assert any("converted by rule" in warning for warning in result.warnings)
    assert indicmt.Translator.load(model=result.model).translate(line) == expected


def test_a_letter_that_no_mined_pair_has_is_left_to_the_built_in_model(here):
    letters = dict(zip("kmlnrst", "खमलनरसत", strict=True))  # the built-in model reads k as क
    linked = [("".join(word), "".join(map(letters.get, word))) for word in product(letters, repeat=3)]
    assert "warnings" not in learn_transliterator(here, PAIR, linked, [], jobs=1)
    (mined,), (other,) = load_transliterator(here, PAIR).candidates(["kml", "kamal"], 1)
    assert (mined[0], other[0]) == ("खमल", "कमल")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--system=phrase", "--set=unknown.names=names.txt"], "needs unknown.method=guess"),
        (["--system=phrase-translit", "--set=unknown.names=names.txt"], "Cannot read"),
        (["--system=subword", "--set=unknown.method=guess"], "whole words"),
    ],
)
def test_mistaken_settings_are_refused(here, options, cause):
    assert cause in refusal_of("build", "--pair=en-hi", "--corpus", write_corpus(here / "corpus"), *options)


def test_names_are_read_as_people_save_them(here):
    (here / "names.txt").write_bytes("\ufeffHope \r\n\r\nNew\xa0Delhi\t नई दिल्ली\t\r\n".encode())
    assert read_names(here / "names.txt", PAIR) == [["Hope", ""], ["New Delhi", "नई दिल्ली"]]


@pytest.mark.parametrize("line", ["Hope,होप", "Hope होप", "होप\tHope", "Hope\tहोप\tx", "(Hope)", "Hope " * 50])
def test_a_line_that_is_no_name_is_refused(here, line):
    (here / "names.txt").write_bytes(f"Asha\n{line}\n".encode())
    with pytest.raises(IndicMTError, match="line 2"):
        read_names(here / "names.txt", PAIR)
