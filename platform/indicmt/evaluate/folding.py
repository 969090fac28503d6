"""Folding away the differences that should not count in a score.

Case, joiners, rival encodings of a letter, the script of digits, the shape of sentence marks and
spacing all depend on a system's normaliser and tokeniser rather than on its translation.
"""

import re
import unicodedata

VERSION = 1  # named in signatures: raise it with any change to what `fold` returns

JOINER = "\N{ZERO WIDTH JOINER}"
# Replaced in this order, before the joiners that give some of them their meaning are dropped.
SEQUENCES = (
    ("ണ്" + JOINER, "ൺ"),  # the Malayalam chillus
    ("ന്" + JOINER, "ൻ"),
    ("ര്" + JOINER, "ർ"),
    ("ല്" + JOINER, "ൽ"),
    ("ള്" + JOINER, "ൾ"),
    ("ക്" + JOINER, "ൿ"),
    ("र्" + JOINER, "\N{DEVANAGARI LETTER RRA}्"),  # the eyelash ra
    ("ত্" + JOINER, "ৎ"),  # khanda ta
    ("अ\N{DEVANAGARI VOWEL SIGN AA}", "आ"),
    ("||", "॥"),
    ("…", "..."),
)
LOOKALIKES = {
    **dict.fromkeys("।|\N{ARABIC FULL STOP}\N{BENGALI CURRENCY NUMERATOR FOUR}", "."),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’\N{MODIFIER LETTER APOSTROPHE}", "'"),
    **dict.fromkeys("\N{EN DASH}\N{EM DASH}", "-"),
    "\N{ARABIC LETTER KAF}": "\N{ARABIC LETTER KEHEH}",
    "\N{ARABIC LETTER YEH}": "\N{ARABIC LETTER FARSI YEH}",
}
# Bhojpuri is often typed with a Latin s for the avagraha.
TYPED_AVAGRAHA = re.compile("s(?<=[\u0900-\u0963]s)(?![a-z])")


class _Characters(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = LOOKALIKES.get(chr(code), chr(code))
        match tuple(unicodedata.category(character)):
            case ("P" | "S", _):
                self[code] = f" {character} "
            case ("N", "d"):
                self[code] = str(int(character))
            case ("C", "f"):
                self[code] = ""
            case _:
                self[code] = character
        return self[code]


_CHARACTERS = _Characters()


def fold(line: str) -> str:
    """The line's scoring tokens, joined by single spaces. A word may fold to several tokens, or to none."""
    for sequence, replacement in SEQUENCES:
        line = line.replace(sequence, replacement)
    line = TYPED_AVAGRAHA.sub("ऽ", line.lower()).translate(_CHARACTERS)
    return " ".join(unicodedata.normalize("NFC", line).split())
