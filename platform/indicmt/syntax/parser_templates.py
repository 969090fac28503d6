"""Feature templates, written as text, for the parser's two models.

An atom is an attribute of the word in some role, such as `s0.tag`, or a named number, such as `distance`.
A template joins up to four atoms with `+`. A change to templates or attributes needs a new model format.
"""

import re
from collections.abc import Callable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from indicmt.engine.arrays import Floats, Ints, Longs
from indicmt.engine.jit import inner, widen
from indicmt.syntax.learner import row_of
from indicmt.syntax.treebank import Column, Forest

Templates = NDArray[np.uint16]  # [template, 5]: the places of four atoms, then the template's own number

ATTRIBUTES = ("form", "tag", "upos", "suffix")
FORM, TAG, UPOS, SUFFIX = range(4)
MAX_ATOMS = 128
_RADIX = np.uint64(0x2545F4914F6CDD1D)  # large and odd: a polynomial in it is a cheap hash of four atoms
_DIGITS = re.compile(r"\d+([.,]\d+)*")


def attributes_of(tagged: Forest) -> Ints:
    """[word, attribute]: hashes that are blind to case and to the value of a number."""

    def hashes(column: Column, part: Callable[[str], str] = str) -> Ints:
        codes = [crc32(part(name).encode(errors="replace")) >> 1 for name in column.names]
        return np.array(codes, np.int32)[column.ids]

    forms = Column([_DIGITS.sub("0", name.lower()) for name in tagged.forms.names], tagged.forms.ids)
    suffixes = hashes(forms, lambda form: form[-2:])
    return np.stack([hashes(forms), hashes(tagged.xpos), hashes(tagged.upos), suffixes], axis=1)


def compile_templates(text: str, roles: str, numbers: str, first: int = 0) -> Templates:
    """The templates of `text`, numbered from `first`. `roles` and `numbers` name what `fill_atoms` is given."""
    atoms = ["", *(f"{role}.{name}" for role in roles.split() for name in ATTRIBUTES), *numbers.split()]
    places = [[atoms.index(atom) for atom in template.split("+")] for template in text.split()]
    return np.array([[*row, *[0] * (4 - len(row)), number] for number, row in enumerate(places, first)], np.uint16)


@inner
def fill_atoms(words: Ints, roles: tuple[int, ...], numbers: tuple[int, ...], atoms: Longs) -> None:
    """`roles` are places in the sentence whose attributes are `words`; they may lie outside it. Atom 0 stays 0."""
    atom = 1
    for place in roles:
        for attribute in range(len(ATTRIBUTES)):
            atoms[atom + attribute] = words[place, attribute] if 0 <= place < len(words) else 0
        atom += len(ATTRIBUTES)
    for number in numbers:
        atoms[atom] = number
        atom += 1


@inner
def fill_rows(weights: Floats, templates: Templates, atoms: Longs, rows: Ints) -> None:
    """Write each template's row of the weight table."""
    for feature in range(len(templates)):
        key = np.uint64(0)
        for part in range(4):
            key = key * _RADIX + np.uint64(atoms[templates[feature, part]])
        rows[feature] = row_of(weights, templates[feature, 4], widen(key))


@inner
def bucket(distance: int) -> int:
    """Distances up to 4 are told apart, and longer ones only roughly."""
    return distance if distance < 5 else 5 + (distance > 6) + (distance > 10) + (distance > 20)
