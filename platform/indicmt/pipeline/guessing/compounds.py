"""Words whose parts are known, and hyphenated words that are known as one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from indicmt.pipeline.guessing.candidates import Candidate, most_promising

HYPHEN = "@-@"  # the tokeniser cuts at it, so the parts of a hyphenated word are translated like any other words
MIN_PART = 4  # letters; shorter words turn up within others by chance
OFFERED = 3

Translate = Callable[[str], list[Candidate]]  # nothing for an unknown word


def by_parts(word: str, translate: Translate) -> list[Candidate]:
    """For each cut into two known words, their translations in turn."""
    joined = (
        Candidate(
            head.words + tail.words,
            {"parts": 1, "translation": head.features["translation"] + tail.features["translation"]},
        )
        for cut in range(MIN_PART, len(word) - MIN_PART + 1)
        if (heads := translate(word[:cut]))
        for head, tail in product(heads, translate(word[cut:]))
    )
    return most_promising(joined, OFFERED)


def without_hyphen(words: Sequence[str], translate: Translate) -> Iterator[tuple[int, Candidate]]:
    """Translations of three words such as e @-@ mail, each with the place of the first."""
    for start, (before, mark, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if mark == HYPHEN:
            yield from ((start, candidate.having(variant=1)) for candidate in translate(before + after))
