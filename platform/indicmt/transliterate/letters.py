"""Letter tables between each Brahmi script and Devanagari: the blocks' shared layout, and the departures from it."""

import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from indicmt.normalize.writing import writing_of
from indicmt.yaml_files import parse_yaml

DEVANAGARI = 0x0900
DIGITS = "०१२३४५६७८९"
# The places that hold the same letter in every block: signs, vowels and consonants; om; vocalic r and l; digits.
_SHARED = frozenset([*range(0x01, 0x4E), 0x50, *range(0x60, 0x64), *range(0x66, 0x70)])


@cache
def data_file(name: str) -> dict[str, Any]:
    return parse_yaml((files("indicmt.transliterate") / "data" / name).read_text(encoding="utf-8"), name)


@cache
def block(script: str) -> range:
    """The script's code points, as indic-nlp-library gives them."""
    return writing_of("", script).block


def compositions(script: str) -> dict[str, str]:
    """The script's letters that can be typed in two parts. Replacing these in order is NFC, several times faster."""
    whole = (letter for letter in map(chr, block(script)) if unicodedata.is_normalized("NFC", letter))
    parts = {letter: unicodedata.decomposition(letter).split() for letter in whole}
    return {"".join(chr(int(point, 16)) for point in two): letter for letter, two in parts.items() if len(two) == 2}


def reading_table(script: str) -> dict[str, str]:
    """The Devanagari for each letter, mark and digit of a script. Symbols, such as currency signs, have no entry."""
    own = data_file("letters.yaml")["scripts"][script]["read"]

    def read(letter: str) -> str:
        if letter in own:
            return own[letter]
        if (parts := unicodedata.normalize("NFC", letter)) != letter:  # a consonant with its nukta
            return "".join(map(read, parts))
        place = ord(letter) - block(script).start
        return chr(DEVANAGARI + place) if place in _SHARED else ""  # accents and length marks have no counterpart

    categories = {letter: unicodedata.category(letter) for letter in map(chr, block(script))}
    return {letter: read(letter) for letter, kind in categories.items() if kind.startswith(("L", "M", "Nd"))} | own


def writing_table(script: str) -> dict[str, str]:
    """A script's spelling of each Devanagari letter that reading can give."""
    data = data_file("letters.yaml")
    entry = data["scripts"][script]
    own = entry.get("write", {}) | dict(zip(DIGITS, entry.get("digits", ""), strict=False))

    def write(letter: str) -> str:
        place = ord(letter) - DEVANAGARI
        if letter in own:
            return "".join(map(write, own[letter]))
        if place not in _SHARED:
            return letter
        moved = chr(block(script)[place])
        if unicodedata.name(moved, ""):
            return unicodedata.normalize("NFC", moved)
        return "".join(map(write, data["nearest"].get(letter, "")))

    return {letter: write(letter) for letter in (chr(DEVANAGARI + place) for place in _SHARED)}
