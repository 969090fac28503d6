"""Noticing a file that holds the pair's other language, by its script."""

from collections.abc import Sequence

import regex

from indicmt.corpus.locate import Part
from indicmt.corpus.split import Reader
from indicmt.errors import IndicMTError
from indicmt.normalize.patterns import LITERAL, MARKUP
from indicmt.pipeline.languages import Pair

SAMPLED_LINES = 50  # spread over the file


def check_scripts(parts: Sequence[Part], pair: Pair, read: Reader) -> None:
    """Refuses a file whose letters are mostly in the script of the other language and not in its own."""
    if pair.source.script == pair.target.script:
        return
    for own, other in ((pair.source, pair.target), (pair.target, pair.source)):
        for path in (part.files[own.code] for part in parts if own.code in part.files):
            if is_mostly_in(other.script, read(path)):
                raise IndicMTError(
                    f"{path} is mostly in the script of {other.name} ({other.script}), not that of {own.name} "
                    f"({own.script}). If the sides are swapped, rename the files. If it is {own.name} in that script, "
                    f"as romanised text is, add a language such as {own.code.split('-')[0]}-{other.script} with "
                    f"'script: {other.script}' to pairs/languages.yaml, and use that code."
                )


def is_mostly_in(script: str, lines: Sequence[str]) -> bool:
    """Judged by a sample's letters and their marks. Addresses and tags are Latin in any language, so do not count."""
    try:
        runs = regex.compile(rf"\p{{Script={script}}}+")
    except regex.error:  # ISO 15924 has codes that Unicode lacks
        return False
    sample = "\n".join(lines[:: len(lines) // SAMPLED_LINES + 1])
    if not runs.search(sample):
        return False
    letters = regex.sub(r"[^\p{L}\p{M}]+", "", regex.sub(f"{LITERAL}|{MARKUP}", "", sample))
    return 2 * sum(map(len, runs.findall(letters))) > len(letters)
