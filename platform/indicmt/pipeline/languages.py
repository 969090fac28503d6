"""Languages, pairs of them, and the many ways to spell both."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from indicmt.errors import IndicMTError, unknown_name

if TYPE_CHECKING:
    from indicmt.normalize.rules import TextRules

_REMEDY = "'indicmt pairs' lists the languages, and pairs/languages.yaml in the workspace adds more."


@dataclass(frozen=True)
class Language:
    """A language in one script: a row of pairs/languages.yaml."""

    code: str  # BCP 47
    name: str  # in English
    script: str  # ISO 15924
    family: str  # picks the default system of a pair
    sentence_marks: str  # the characters that can end a sentence, the usual one first
    own_name: str = ""  # in the language itself
    aliases: tuple[str, ...] = ()  # other codes and names
    regions: tuple[str, ...] = ("IN",)  # those that may follow a code, as in hi-IN

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z]{2,8}(-[A-Za-z0-9]{1,8})*", self.code):
            raise ValueError(f"the code should be a BCP 47 tag such as bho or ur-Deva, not '{self.code}'")
        if not re.fullmatch(r"[A-Z][a-z]{3}", self.script):
            raise ValueError(f"script should be an ISO 15924 code such as Deva, not '{self.script}'")
        if not self.sentence_marks or any(mark.isalnum() or mark.isspace() for mark in self.sentence_marks):
            raise ValueError(f"sentence_marks should be punctuation such as '.?!', not '{self.sentence_marks}'")

    def text_rules(self) -> "TextRules":
        from indicmt.normalize.rules import text_rules  # late: listing languages does without the text layer

        return text_rules(self.code, self.script, self.sentence_marks)


@dataclass(frozen=True)
class Pair:
    """A direction of translation."""

    source: Language
    target: Language

    @property
    def name(self) -> str:
        return f"{self.source.code}-{self.target.code}"


class Spellings:
    """Finds languages and pairs by code, alias or name, in any letter case and with `_` for `-`."""

    def __init__(self, languages: Mapping[str, Language]) -> None:
        self._names: dict[str, Language] = {}
        for language in languages.values():
            for name in filter(None, (language.code, language.name, language.own_name, *language.aliases)):
                owner = self._names.setdefault(_fold(name), language)
                if owner is not language:
                    raise IndicMTError(
                        f"pairs/languages.yaml: '{name}' names both {owner.code} and {language.code}. Change one."
                    )
        self._tags = {_fold(tag): language for language in languages.values() for tag in _longer_tags(language)}

    def find(self, name: str) -> Language | None:
        folded = _fold(name)
        return self._names.get(folded) or self._tags.get(folded)

    def language(self, name: str) -> Language:
        if language := self.find(name):
            return language
        raise unknown_name("language", name, self._names, _REMEDY)

    def pair(self, name: str) -> Pair:
        """Codes hold hyphens too, so the cut is where both sides are languages."""
        cuts = [(name[: hyphen.start()], name[hyphen.end() :]) for hyphen in re.finditer("(?<=.)[-_](?=.)", name)]
        if not cuts or (self.find(name) and not any(all(map(self.find, cut)) for cut in cuts)):
            raise IndicMTError(f"'{name}' is not a pair. Give the source and the target language, as in en-bho.")
        # Failing that, the cut that explains the most letters leaves the misspelt side to be reported.
        source, target = max(cuts, key=lambda cut: sum(len(side) for side in cut if self.find(side)))
        pair = Pair(self.language(source), self.language(target))
        if pair.source is pair.target:
            raise IndicMTError(f"The pair '{name}' has {pair.source.name} on both sides. Give two languages.")
        return pair


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().replace("_", "-").casefold()


def _longer_tags(language: Language) -> Iterator[str]:
    """hin-Deva, hi-IN and hi-Deva-IN. Another script (hi-Latn) is another language, so it is not among them."""
    for code in (language.code, *language.aliases):
        for tag in (code, f"{code}-{language.script}"):
            yield tag
            yield from (f"{tag}-{region}" for region in language.regions)
