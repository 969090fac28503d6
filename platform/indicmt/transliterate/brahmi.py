"""Conversion among the Brahmi scripts: into Devanagari, through the spelling conventions, and into the target."""

import re
from collections.abc import Callable
from functools import cache

from indicmt.errors import IndicMTError
from indicmt.transliterate.conventions import conventions
from indicmt.transliterate.letters import block, compositions, reading_table, writing_table
from indicmt.transliterate.protection import cut_at_spans, outside

BRAHMI = frozenset({"Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym"})
ASSAMESE = "as"  # the one language with letters of its own in a shared script
_BLOCKS_END = 0x0D80

Change = Callable[[str], str]


@cache
def converter(source: str, target: str, *, source_language: str = "", target_language: str = "") -> Change:
    """A function that respells a word or a line of one ISO 15924 script in another.

    Text in other scripts and protected spans stay as they are. The languages, as BCP 47 codes, refine the spelling.
    """
    require_brahmi(source, target)
    sides = side(source, source_language), side(target, target_language)
    if source == target and (ASSAMESE in sides[0]) == (ASSAMESE in sides[1]):
        return str
    read, respell, write = reader(source), respeller(*sides), writer(target)
    return only_in(source, lambda text: write(respell(read(text))))


def side(script: str, language: str = "") -> set[str]:
    """The names by which the conventions know a language in a script."""
    return {script, language.partition("-")[0]}


def require_brahmi(*scripts: str) -> None:
    for script in scripts:
        if script not in BRAHMI:
            raise IndicMTError(
                f"Cannot convert the script {script} by rule. The scripts that can be are {', '.join(sorted(BRAHMI))}."
            )


def reader(script: str) -> Change:
    """From a script's letters to Devanagari."""
    two_parts, translate = compositions(script).items(), _translator(reading_table(script))

    def read(text: str) -> str:
        for parts, whole in two_parts:
            text = text.replace(parts, whole)
        return translate(text)

    return read


def respeller(source: set[str], target: set[str]) -> Change:
    """From the source's spelling to the target's, within Devanagari."""
    rewrites = [(first, pattern.sub, replacement) for first, pattern, replacement in conventions(source, target)]

    def respell(text: str) -> str:
        for first_letter, substitute, replacement in rewrites:
            if first_letter in text:
                text = substitute(replacement, text)
        return text

    return respell


def writer(script: str) -> Change:
    """From Devanagari to a script's letters."""
    return _translator(writing_table(script))


def only_in(script: str, change: Change) -> Change:
    """`change`, kept from protected spans and from the other Brahmi scripts, which it would take for its own work."""
    others = "".join(f"{chr(block(other)[0])}-{chr(block(other)[-1])}" for other in sorted(BRAHMI - {script}))
    foreign = re.compile(f"([{others}](?<![।॥])[{others}।॥\u200c\u200d]*)")
    return outside(cut_at_spans, outside(foreign.split, change))


def _translator(table: dict[str, str]) -> Change:
    spellings = (table.get(letter, letter) for letter in map(chr, range(_BLOCKS_END)))
    by_code_point = [ord(new) if len(new) == 1 else new for new in spellings]  # what `translate` reads fastest
    return lambda text: text.translate(by_code_point)
