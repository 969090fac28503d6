"""Learning a language's suffixes from its words alone.

An ending is a suffix if words often fork just before it: walk|ed, beside walk and walk|ing (Harris 1955).
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from os.path import commonprefix
from unicodedata import combining

SHORTEST_STEM = 3  # in code points, as is the next
LONGEST_SUFFIX = 12  # a Dravidian word chains several, and they are cut as one
MIN_STEMS = 4  # that a suffix must follow
WORDS_A_STEM = 1000  # or one stem for so many words, as chance makes more forks in a larger vocabulary
MIN_SHARE = 0.5  # of the words with an ending, those that must fork before it

_VIRAMA = 9  # its combining class in Unicode
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def cuts(word: str) -> list[int]:
    """The places where a suffix may begin, from the left.

    A vowel sign or virama may leave its consonant, as that is where Indian languages inflect. A nukta, accent or joiner
    never leaves its letter, and no stem ends in half a conjunct.
    """
    return [
        place
        for place in range(max(SHORTEST_STEM, len(word) - LONGEST_SUFFIX), len(word))
        if combining(word[place]) in (0, _VIRAMA)
        and combining(word[place - 1]) != _VIRAMA
        and word[place] not in _JOINERS
        and word[place - 1] not in _JOINERS
    ]


def learn_suffixes(words: Iterable[str]) -> frozenset[str]:
    vocabulary = sorted(set(words))
    forks = {commonprefix(neighbours) for neighbours in pairwise(vocabulary)}
    endings: Counter[str] = Counter()
    after_fork: Counter[str] = Counter()
    for word in vocabulary:
        places = cuts(word)
        endings.update([word[place:] for place in places])
        after_fork.update([word[place:] for place in places if word[:place] in forks])
    enough = max(MIN_STEMS, len(vocabulary) / WORDS_A_STEM)
    return frozenset(
        ending for ending, stems in after_fork.items() if stems >= max(enough, MIN_SHARE * endings[ending])
    )
