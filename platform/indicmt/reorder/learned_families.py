"""Families, each a head word with its dependents' subtrees, and the features of two members of one."""

import zlib
from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Floats, Index, Ints, Longs, offsets_of, owners
from indicmt.engine.bits import mix
from indicmt.engine.jit import inner, widen
from indicmt.reorder.preorder import Arrangement
from indicmt.reorder.trees import fold_up, having, linearize
from indicmt.syntax.learner import row_of
from indicmt.syntax.treebank import NO_HEAD, Column, Forest


class Traits(NamedTuple):
    """What is known of each member, as hashes and small numbers. Places are those of the English order."""

    seat: Index  # among the family, counted from the head
    side: Index  # of the head
    label: Index  # 0 for the head
    role: Index  # the label, for the head too
    tag: Index
    form: Index
    marker: Index  # the word's preposition, subordinator or conjunction
    first: Index  # form in the word's subtree
    before: Index  # the tag that precedes the subtree
    last: Index  # tag in the subtree
    size: Index  # the logarithm of the subtree's


# A feature joins up to four traits: of `a` and `b`, which start in that order, of their head `h`, and of the pair.
# `swapped` says that the English has b first, and `gap` how many seats apart they are.
_PAIR = ("blank", "swapped", "gap")
_ATOMS = [*_PAIR, *(f"{member}.{trait}" for member in "abh" for trait in Traits._fields)]
_SWAPPED, _GAP, _SEAT = _PAIR.index("swapped"), _PAIR.index("gap"), Traits._fields.index("seat")
_SINGLE = (
    "swapped",
    "a.label b.label swapped",
    "a.label b.label gap",
    "a.label b.label a.side b.side",
    "a.label b.label h.tag swapped",
    "a.label b.label h.role swapped",
    "a.label b.label h.form swapped",
    "a.label b.label h.marker swapped",
    "a.label b.label a.tag b.tag",
    "a.label b.label a.size b.size",
    "a.label b.label a.marker b.marker",
    "a.label b.label a.seat b.seat",
    "a.form b.form swapped",
)
_MIRRORED = (  # each stands for itself, and for the same with a and b exchanged
    "{0}.label {0}.side swapped",
    "{0}.label {0}.form swapped",
    "{0}.label {0}.form {1}.label swapped",
    "{0}.label {0}.marker {1}.label swapped",
    "{0}.label {0}.first {1}.label swapped",
    "{0}.label {0}.tag {1}.label swapped",
    "{0}.label {0}.size {1}.label swapped",
    "{0}.label {0}.before {1}.label swapped",
    "{0}.label {0}.last {1}.label swapped",
    "{0}.marker {1}.form {1}.label swapped",
)
_FEATURES = [*_SINGLE, *(feature.format(*pair) for feature in _MIRRORED for pair in ("ab", "ba"))]
_TEMPLATES = np.array([[_ATOMS.index(atom) for atom in [*text.split(), *["blank"] * 3][:4]] for text in _FEATURES])
_MARKERS = ("case", "mark", "cc", "lwg__psp", "lwg__vaux")  # the last two are Pāṇinian
_FAR = 3  # seats; greater distances count as this one


class Families(NamedTuple):
    """The members of every family, in their starting order."""

    offsets: Longs  # [family + 1]
    heads: Longs  # [family]: the member that is the head
    words: Longs  # [member]: the head word, or the top of the subtree
    spans: Longs  # [member, 2]: where it starts and ends in the starting order
    traits: Ints  # [member, trait]


class Example(NamedTuple):
    """Work space for one pair of members."""

    templates: Longs  # [feature, 4]: places in `atoms`
    atoms: Longs
    rows: Ints  # [feature]: in the weight table
    scores: Floats  # [1]

    @staticmethod
    def blank() -> "Example":
        atoms, rows = np.zeros(len(_ATOMS), np.int64), np.zeros(len(_TEMPLATES), np.int32)
        return Example(_TEMPLATES, atoms, rows, np.zeros(1, np.float32))


def families_of(forest: Forest, start: Arrangement) -> Families:
    """The family of each word that has dependents."""
    heads = start.heads
    places = linearize(*start)
    dependents = np.flatnonzero(heads != NO_HEAD)
    counts = np.bincount(heads[dependents], minlength=len(heads))
    parents = np.flatnonzero(counts)
    words, families = np.concatenate([dependents, parents]), np.concatenate([heads[dependents], parents])
    order = np.argsort(families * len(heads) + places[words], kind="stable")
    words, families = words[order], families[order]
    is_head = words == families
    offsets = offsets_of(counts[parents] + 1)

    sizes = fold_up(np.add, heads, np.ones_like(heads))[words]
    starts = np.where(is_head, places[words], fold_up(np.minimum, heads, places)[words])
    spans = np.column_stack([starts, starts + np.where(is_head, 1, sizes)])
    seats = np.empty_like(words)
    seats[np.argsort(families * len(heads) + words, kind="stable")] = np.arange(len(words))
    seats -= seats[is_head][owners(offsets)]
    traits = np.stack(_traits(forest, heads, words, seats, sizes), axis=1, dtype=np.int32)
    return Families(offsets, np.flatnonzero(is_head), words, spans, traits)


def _traits(forest: Forest, heads: Longs, words: Longs, seats: Longs, sizes: Longs) -> Traits:
    forms, labels = _hashes(forest.forms), _hashes(forest.labels)
    tags = _hashes(forest.xpos) ^ (_hashes(forest.upos) >> 1)  # a parse may lack either
    markers = np.zeros_like(forms)
    marking = np.flatnonzero(having(forest.labels, _MARKERS.__contains__) & (heads != NO_HEAD))
    np.add.at(markers, heads[marking], forms[marking])
    before = np.roll(tags, 1)
    before[forest.heads.offsets[:-1][forest.heads.lengths > 0]] = 0
    firsts, lasts = (fold_up(end, heads, np.arange(len(heads)))[words] for end in (np.minimum, np.maximum))
    return Traits(
        seat=seats,
        side=np.sign(seats),
        label=labels[words] * (seats != 0),
        role=labels[words],
        tag=tags[words],
        form=forms[words],
        marker=markers[words],
        first=forms[firsts],
        before=before[firsts],
        last=tags[lasts],
        size=np.frexp(sizes)[1],
    )


def _hashes(column: Column) -> Ints:
    """A number for each word's string, whatever its case and whichever batch it is in."""
    hashes = np.fromiter((zlib.crc32(name.lower().encode()) >> 1 for name in column.names), np.int32)
    return hashes[column.ids]


@inner
def describe(families: Families, head: int, a: int, b: int, weights: Floats, example: Example) -> None:
    """Set the example's rows to the features of members `a` and `b`."""
    traits, atoms, templates = families.traits, example.atoms, example.templates
    gap = traits[b, _SEAT] - traits[a, _SEAT]
    atoms[_SWAPPED], atoms[_GAP] = gap < 0, max(-_FAR, min(gap, _FAR))
    width = traits.shape[1]
    for trait in range(width):
        atoms[len(_PAIR) + trait] = traits[a, trait]
        atoms[len(_PAIR) + width + trait] = traits[b, trait]
        atoms[len(_PAIR) + 2 * width + trait] = traits[head, trait]
    for feature in range(len(templates)):
        key = widen(1)
        for part in range(4):
            key = mix(key, atoms[templates[feature, part]])
        example.rows[feature] = row_of(weights, feature, key)
