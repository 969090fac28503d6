"""Learning the numerals, units and names of the source, and which target words can stand for one."""

import numpy as np

from indicmt.engine.arrays import Mask
from indicmt.pipeline.meaning.evidence import Evidence
from indicmt.pipeline.meaning.knowledge import Amounts, Seeds
from indicmt.pipeline.side import PLACEHOLDERS

MIN_SEEN = 3  # times, for anything to be learnt of a word
MOSTLY = 0.6  # of a word's tokens are linked to a class, if it is of that class too
COUNTED = 0.25  # of a unit's tokens follow a number
COMMON = 100  # so many of the commonest words are mostly function words, to which rare words are misaligned
TRANSLATES = 0.1  # of a source word's tokens are linked to a true translation


def learn_amounts(source: Evidence, target: Evidence, seeds: tuple[Seeds, Seeds]) -> Amounts:
    own, other = seeds
    numerals = source.among(own.numerals.split()) | _linked_to(
        source, target.among(other.numerals.split())[target.ends]
    )
    numbers = (numerals | source.among([PLACEHOLDERS["number"]]))[source.tokens]
    counted = source.tally(source.tokens[1:][numbers[:-1] & (np.diff(source.line_of) == 0)])
    units = source.lettered & (counted >= np.maximum(MIN_SEEN, COUNTED * source.counts))
    units |= _linked_to(source, target.among(other.units.split())[target.ends])
    return Amounts(
        sorted({*own.numerals.split(), *source.listed(numerals)}),
        sorted({*own.units.split(), *source.listed(units & ~numerals)} - {*own.connectors.split()}),
        own.connectors.split(),
    )


def learn_names(source: Evidence, target: Evidence) -> list[str]:
    """Of a source without capitals, by those of the target."""
    return source.listed(_linked_to(source, target.capitalised[target.linked]))


def common_words(source: Evidence, target: Evidence) -> dict[str, list[str]]:
    """As `Knowledge.common`. In a small corpus a word that is seldom seen is not common, whatever its rank."""
    common = {}
    for word in np.argsort(-target.counts * target.lettered, kind="stable")[:COMMON].tolist():
        if target.lettered[word] and target.counts[word] >= MIN_SEEN / TRANSLATES:
            links = source.tally(source.ends[target.ends == word])
            common[target.words[word]] = source.listed(links >= np.maximum(MIN_SEEN, TRANSLATES * source.counts))
    return common


def _linked_to(source: Evidence, links: Mask) -> Mask:
    return source.lettered & (source.linked_by(links) >= np.maximum(MIN_SEEN, MOSTLY * source.counts))
