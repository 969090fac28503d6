import unicodedata

import pytest
from indicnlp.normalize.indic_normalize import GurmukhiNormalizer, MalayalamNormalizer, OriyaNormalizer

from normalize.languages import SCRIPTS, steps_of

WORDS = {
    **{"hi": "घर", "bn": "ঘর", "pa": "ਘਰ", "gu": "ઘર", "or": "ଘର", "ta": "மரம", "te": "ఘర", "kn": "ಮರ"},
    **{"ml": "മര", "ur": "گھر", "sat": "ᱚᱲᱟᱜ", "mni-Mtei": "ꯌꯨꯝ", "en": "home"},
}


@pytest.mark.parametrize(("code", "word"), WORDS.items())
def test_every_script(code, word):
    steps = steps_of(code)
    assert steps.normalize(f"{word}: {word}:{word} GPS") == f"{word}: {word}:{word} GPS"
    assert steps.normalize(f"\ufeff“{word[0]}\xad{word[1:]}\u200d”\xa0\u200b {word}\r\n") == f'"{word}" {word}'
    assert steps.tokenize(f"3.5 {word}'{word}, 2019, 2020") == ["3.5", f"{word}'{word}", ",", "2019", ",", "2020"]
    for stop in steps.rules.stops:
        sentence = steps.normalize(f'"{word.title()} {word}{stop}"')
        assert steps.split(f"{sentence} {sentence}") == [sentence, sentence]
        assert steps.detokenize(steps.tokenize(sentence)) == sentence


@pytest.mark.parametrize(
    ("code", "typed", "normal"),
    [
        ("bn", "ঘর| ঘর\u09f7 ঘর।।", "ঘর। ঘর। ঘর॥"),
        ("or", "ଘର | ଘର\u0b64", "ଘର । ଘର।"),
        ("kn", "ಮರ || ಮರ |", "ಮರ ॥ ಮರ |"),
        ("sat", "ᱚᱲᱟᱜ| ᱚᱲᱟᱜ। ᱚᱲᱟᱜ||", "ᱚᱲᱟᱜ᱾ ᱚᱲᱟᱜ᱾ ᱚᱲᱟᱜ᱿"),
        ("mni-Mtei", "ꯌꯨꯝ||", "ꯌꯨꯝ꯫"),
        ("hi", "क ||| a|b", "क ||| a|b"),
        ("en", "a | b", "a | b"),
        ("bn", "করS", "করঽ"),
        ("hi", "अ\xadाम", "आम"),
        ("ne", "ग\u0931्यो", "गर्\u200dयो"),
        ("bn", "উত্\u200dসব", "উৎসব"),
        ("ta", "\u0bb6்ரீ", "\u0bb8்ரீ"),
        ("te", "ఆన్\u200c\u200cలైన్\u200c", "ఆన్\u200cలైన్"),
        ("sd", "\u0643\u06cc \u06a9\u0647", "\u06aa\u064a \u06a9\u0647"),
        ("ks", "\u0643\u064a\u0620\u06cd", "\u06a9\u06cc\u0620\u06cd"),
        ("ur", "\ufedb\u0640\ufe98\ufe8e\ufe8f \u064a\u0654", "کتاب \u0626"),
        ("as", "ক\u02bcত ক’ত", "ক'ত ক'ত"),
        ("brx", "बर\u02bc", "बर\u02bc"),
        ("en", "1990–95 – 👩\u200d🚀", "1990–95 - 👩\u200d🚀"),
        ("hi", '<a title="“क|”">|', '<a title="“क|”">।'),
    ],
)
def test_spelling(code, typed, normal):
    assert steps_of(code).normalize(typed) == normal


def test_agrees_with_the_library_where_it_is_right():
    chillus = {f"{letter}\u0d4d\u200d": chillu for chillu, letter in MalayalamNormalizer.CHILLU_CHAR_MAP.items()}
    tables = {"pa": GurmukhiNormalizer.VOWEL_NORM_MAPS, "or": OriyaNormalizer.VOWEL_NORM_MAPS, "ml": chillus}
    for code, table in tables.items():
        assert {typed: steps_of(code).normalize(typed) for typed in table} == table


def unicode_rows(path):
    lines = (line.partition("#")[0] for line in path.read_text(encoding="utf-8").split("\n"))
    for fields in (line.split(";")[:-1] for line in lines if ";" in line):
        row = ["".join(chr(int(point, 16)) for point in field.split()) for field in fields]
        if all(unicodedata.category(character) != "Cn" for character in "".join(row)):
            yield row


@pytest.mark.parametrize("code", SCRIPTS)
def test_canonical_equivalents_meet_in_nfc(real_data, code):
    rows = list(unicode_rows(real_data("unicode-17") / "NormalizationTest-indic-arabic.txt"))
    assert len(rows) > 1000
    normalize = steps_of(code).normalize
    for source, nfc, nfd, nfkc, nfkd in rows:
        assert normalize(source) == normalize(nfc) == normalize(nfd)
        assert normalize(nfkc) == normalize(nfkd)
        assert unicodedata.is_normalized("NFC", normalize(source))


@pytest.mark.parametrize("code", ["hi", "bn", "pa", "gu", "or", "ta", "te", "kn", "ml"])
def test_sequences_not_to_emit_meet_their_letters(real_data, code):
    block = ord(WORDS[code][0]) >> 7
    rows = [row for row in unicode_rows(real_data("unicode-17") / "DoNotEmit.txt") if ord(row[1][0]) >> 7 == block]
    assert rows
    normalize = steps_of(code).normalize
    assert [normalize(typed) for typed, _ in rows] == [normalize(letter) for _, letter in rows]
