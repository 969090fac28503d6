"""Words whose parts are known, and hyphenated words that are known as one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from indicmt.pipeline.guessing.candidates import Candidate, most_promising

HYPHEN = "@-@"  # the tokeniser cuts at it, so the parts of a hyphenated word are translated like any other words
MIN_PART = 4  # letters; shorter words turn up within others by chance
MAX_HEAD_DISTANCE = 0.25
TRIED = 2  # translations of each part
OFFERED = 5

Translate = Callable[[str], list[Candidate]]  # nothing for an unknown word


def by_parts(word: str, translate: Translate, approximate: Translate) -> list[Candidate]:
    """For each cut into two words, their translations in turn.

    The second must be known. The first need only be near a known one, since joining changes its ending.
    """
    joined = (
        Candidate(
            head.words + tail.words,
            {
                "parts": 1,
                "source_distance": gap,
                "translation": head.features["translation"] + tail.features["translation"],
            },
        )
        for cut in range(MIN_PART, len(word) - MIN_PART + 1)
        if (tails := translate(word[cut:]))
        for head, tail in product(approximate(word[:cut])[:TRIED], tails[:TRIED])
        if (gap := head.features.get("source_distance", 0)) < MAX_HEAD_DISTANCE
    )
    return most_promising(joined, OFFERED)


def without_hyphen(words: Sequence[str], translate: Translate) -> Iterator[tuple[int, Candidate]]:
    """Translations of three words such as e @-@ mail, each with the place of the first."""
    for start, (before, mark, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if mark == HYPHEN:
            yield from ((start, candidate.having(variant=1)) for candidate in translate(before + after))
