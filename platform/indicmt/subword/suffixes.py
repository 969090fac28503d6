"""Learning a language's suffixes from its words alone.

An ending is a suffix if it often alternates with one other after the same stems: walk|ed and walk|ing, jump|ed and
jump|ing. These are the suffix pairs of Gaussier (1999).
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import combinations
from math import sqrt
from unicodedata import combining

# Lengths are in code points.
SHORTEST_STEM = 2
SHORTEST_WITNESS = 3  # shorter stems take all sorts of endings by chance, so nothing is learnt from them
LONGEST_SUFFIX = 12  # a Dravidian word chains several, and they are cut as one

# The stems on which a pair must alternate; chosen against the lemmas of treebanks.
MIN_STEMS = 4
CHANCE = 0.1  # times the square root of the vocabulary's size, as a larger one has more coincidences
MIN_SHARE = 0.15  # of all the stems that have the ending

_VIRAMA = 9  # its combining class in Unicode
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def _can_cut(word: str, place: int) -> bool:
    """A vowel sign or virama may leave its consonant, as that is where Indian languages inflect.

    A nukta, accent or joiner never leaves its letter, and no stem ends in half a conjunct.
    """
    before, after = word[place - 1], word[place]
    if before in _JOINERS or after in _JOINERS:
        return False
    return combining(before) != _VIRAMA and combining(after) in (0, _VIRAMA)


def without_suffix(word: str, suffixes: Container[str]) -> str:
    """Cuts the longest that fits."""
    for place in range(SHORTEST_STEM, len(word)):
        if word[place:] in suffixes and _can_cut(word, place):
            return word[:place]
    return word


def learn_suffixes(words: Iterable[str]) -> frozenset[str]:
    vocabulary = set(words)
    enough = max(MIN_STEMS, CHANCE * sqrt(len(vocabulary)))
    stems: dict[str, list[str]] = defaultdict(list)  # of each ending
    for word in vocabulary:
        stems[""].append(word)
        for place in range(max(SHORTEST_WITNESS, len(word) - LONGEST_SUFFIX), len(word)):
            if _can_cut(word, place):
                stems[word[place:]].append(word[:place])
    needed = {ending: max(enough, MIN_SHARE * len(own)) for ending, own in stems.items() if len(own) >= enough}
    pairs = _alternations({ending: stems[ending] for ending in needed})
    return frozenset(ending for pair, count in pairs.items() for ending in pair if ending and count >= needed[ending])


def _alternations(stems: dict[str, list[str]]) -> Counter[tuple[str, str]]:
    """How many stems each two endings share. Endings that begin alike are no pair: their words part later."""
    paradigms = defaultdict(list)
    for ending, own in stems.items():
        for stem in own:
            paradigms[stem].append(ending)
    pairs = (pair for endings in paradigms.values() for pair in combinations(endings, 2))
    return Counter(pair for pair in pairs if pair[0][:1] != pair[1][:1])
