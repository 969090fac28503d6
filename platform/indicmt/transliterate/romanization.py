"""ISO 15919 and ITRANS, to and from the Brahmi scripts. Both spell letter for letter, with every inherent a."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import pairwise

from indicmt.errors import unknown_name
from indicmt.transliterate.brahmi import Change, only_in, reader, require_brahmi, respeller, side, writer
from indicmt.transliterate.conventions import ROMANISED
from indicmt.transliterate.letters import DIGITS, data_file
from indicmt.transliterate.protection import cut_at_spans, outside
from indicmt.yaml_files import overlay

SCHEMES = ("iso15919", "itrans")
_INHERENT, _VIRAMA, _NUKTA = "अ", "्", "़"
_REMEMBERED_WORDS = 1 << 16


@cache
def romanizer(scheme: str, script: str, language: str = "") -> Change:
    """From a Brahmi script to a scheme. Other scripts and protected spans stay as they are."""
    spell = _word_by_word(r"[\u0900-\u097f][\u0900-\u097f.]*", _Scheme(scheme, script).romanize)
    read, respell = reader(script), respeller(side(script, language), side(ROMANISED))
    return only_in(script, lambda text: spell(respell(read(text))))


@cache
def deromanizer(scheme: str, script: str, language: str = "") -> Change:
    """From a scheme to a Brahmi script. What is not in the scheme stays as it is, and so do protected spans."""
    table = _Scheme(scheme, script)
    respell, write = respeller(side(ROMANISED), side(script, language)), writer(script)
    return outside(cut_at_spans, _word_by_word(table.word, lambda word: write(respell(table.deromanize(word)))))


class _Scheme:
    """A scheme's spellings for one script, between Latin and Devanagari."""

    def __init__(self, name: str, script: str) -> None:
        if name not in SCHEMES:
            raise unknown_name("romanisation scheme", name, SCHEMES)
        require_brahmi(script)
        general = data_file("schemes.yaml")[name]
        data = overlay(general, general["scripts"].get(script, {}))
        self._separator: str = data["separator"]
        self._consonants = set(data["consonants"])
        self._sign_of = {vowel[0]: vowel[1:] for vowel in data["vowels"]}
        self._signs = {*self._sign_of.values(), _VIRAMA}  # these take the place of the inherent a
        letters = {vowel[0]: latin for vowel, latin in data["vowels"].items()} | data["consonants"] | data["signs"]

        self._latin = {letter: latin.split()[0] for letter, latin in letters.items() if letter} | data["written"]
        self._latin |= {sign: self._latin[vowel] for vowel, sign in self._sign_of.items() if sign}
        self._latin |= {digit: str(value) for value, digit in enumerate(DIGITS)} | {_VIRAMA: "", _NUKTA: ""}
        self._devanagari = {
            form: letter
            for letter, latin in letters.items()
            for spelling in latin.split()
            for form in _forms(spelling, any_case=data.get("capitals") == "ignored")
        }
        self._cut_devanagari = re.compile(f"{_longest_of(self._latin)}|.").findall
        self._cut_latin = re.compile(f"{_longest_of(self._devanagari)}|.").findall
        letter = _longest_of(self._devanagari)
        self.word = rf"{letter}(?:\.?{self._separator}?{letter})*"  # a pattern for what `deromanize` takes

    def romanize(self, word: str) -> str:
        letters = [letter for letter in self._cut_devanagari(word) if letter != _NUKTA]
        pieces = [""]
        for letter, following in pairwise([*letters, " "]):
            latin = self._latin.get(letter, letter)
            if letter not in self._signs and self._need_parting(pieces[-1], latin):
                pieces.append(self._separator)
            if latin:
                pieces.append(latin)
            if letter in self._consonants and following not in self._signs:
                pieces.append(self._latin[_INHERENT])
        return "".join(pieces) or "'"  # a stray virama or nukta still leaves a word

    def deromanize(self, word: str) -> str:
        tokens = ["", *self._cut_latin(word), ""]
        letters = [self._devanagari.get(token, token) for token in tokens]
        pieces = []
        for place in range(1, len(tokens) - 1):
            before, letter, following = letters[place - 1 : place + 2]
            if letter in self._consonants:
                pieces.append(letter if following in self._sign_of else letter + _VIRAMA)
            elif letter in self._sign_of:
                pieces.append(self._sign_of[letter] if before in self._consonants else letter)
            elif letter != self._separator or not self._need_parting(tokens[place - 1], tokens[place + 1]):
                pieces.append(letter)
        return "".join(pieces)

    def _need_parting(self, left: str, right: str) -> bool:
        """Whether the spellings of two whole letters, side by side, would be read as something else."""
        if self._devanagari.get(left) in self._consonants and self._devanagari.get(right) in self._sign_of:
            return True  # the vowel would become the consonant's sign
        return self._cut_latin(left + right) != self._cut_latin(left) + self._cut_latin(right)


def _forms(spelling: str, any_case: bool) -> set[str]:
    cased = (spelling, spelling.capitalize(), spelling.upper()) if any_case else (spelling,)
    return {form for text in cased for form in (unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text))}


def _longest_of(spellings: Iterable[str]) -> str:
    return f"(?>{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})"


def _word_by_word(pattern: str, change: Callable[[str], str]) -> Change:
    remembered, substitute = lru_cache(_REMEMBERED_WORDS)(change), re.compile(pattern).sub
    return lambda text: substitute(lambda match: remembered(match[0]), text)
