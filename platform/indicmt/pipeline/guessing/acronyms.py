"""Acronyms and initials, spelt out letter by letter: BBC and बीबीसी."""

from collections.abc import Mapping
from importlib.resources import files

import regex

from indicmt.pipeline.guessing.candidates import Candidate
from indicmt.pipeline.languages import Language
from indicmt.transliterate.brahmi import BRAHMI, converter

LONG = 4  # letters; capitals beyond these are more and more likely to be read as a word


class Acronyms:
    def __init__(self, letters: Mapping[str, str], spaced: bool) -> None:
        """`letters` maps each letter's name in the source to that in the target, where `spaced` makes each a word."""
        self._letters, self._spaced = letters, spaced
        self._match = regex.compile(r"(?:(\L<names>|[\d.&-]+))+", names=list(letters)).fullmatch

    def candidates(self, word: str) -> list[Candidate]:
        pieces = match.captures(1) if (match := self._match(word)) else []
        letters = sum(piece in self._letters for piece in pieces)
        if not letters or (len(pieces) == 1 and not word.isupper()):  # one letter's name is most often another word
            return []
        names = [self._letters.get(piece, piece) for piece in pieces]
        words = [name for name in names if name != "."] if self._spaced else ["".join(names)]
        return [Candidate(tuple(words), {"acronym": 1, "spelling": -2.0 * max(letters - LONG, 0)})]


def letter_names(language: Language) -> list[str]:
    """Of A to Z, or nothing for a script in which they are not known."""
    import yaml

    rows = yaml.safe_load((files("indicmt.pipeline.guessing") / "data" / "letters.yaml").read_text(encoding="utf-8"))
    if language.script in rows or language.script not in BRAHMI:
        return rows.get(language.script, "").split()
    return converter("Deva", language.script, source_language="hi", target_language=language.code)(rows["Deva"]).split()
