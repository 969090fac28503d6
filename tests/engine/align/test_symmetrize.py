import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.align.symmetrize import NEIGHBOURS, grow_diag_final_and
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


def symmetrize(target_of, source_of):
    """Each sentence's (target, source) links. Only the sentences' lengths matter, so links stand in for words."""
    source, target = Sentences.from_lists(target_of), Sentences.from_lists(source_of)
    links = grow_diag_final_and(source, target, source.words, target.words)
    return [[divmod(link, LINK_BASE) for link in sentence] for sentence in links.to_lists()]


def reference(target_of, source_of):
    of_source = [(t, s) for s, t in enumerate(target_of) if t >= 0]
    of_target = [(t, s) for t, s in enumerate(source_of) if s >= 0]
    links, before = set(of_source) & set(of_target), None

    def uncovered(link):
        return [all(link[side] != other[side] for other in links) for side in range(2)]

    while links != before:
        before = set(links)
        for t, s in np.ndindex(len(source_of), len(target_of)):
            for down, right in NEIGHBOURS if (t, s) in links else ():
                if (link := (t + down, s + right)) in of_source + of_target and any(uncovered(link)):
                    links.add(link)
    for link in of_target + of_source:
        if all(uncovered(link)):
            links.add(link)
    return sorted(links)


@st.composite
def directional_links(draw):
    sources, targets = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    return (
        [draw(st.integers(-1, targets - 1)) for _ in range(sources)],
        [draw(st.integers(-1, sources - 1)) for _ in range(targets)],
    )


@given(st.lists(directional_links(), min_size=1, max_size=8))
def test_matches_the_reference(pairs):
    assert symmetrize(*zip(*pairs, strict=True)) == [reference(*pair) for pair in pairs]


def test_longest_sentence():
    mirror = list(range(LINK_BASE - 1))[::-1]
    assert symmetrize([mirror], [mirror]) == [list(enumerate(mirror))]


def read_giza(path):
    lines = path.read_text(encoding="utf-8").split("\n")
    sentences = []
    for words, groups in zip(lines[1::3], lines[2::3], strict=True):
        links = [-1] * len(words.split())
        for state, group in enumerate(re.findall(r"\(\{([ \d]*)\}\)", groups), -1):
            for position in group.split():
                links[int(position) - 1] = state
        sentences.append(links)
    return sentences


def test_equals_moses(real_data):
    folder = real_data("moses-reference") / "phrase"
    links = symmetrize(read_giza(folder / "en-bho.A3.final"), read_giza(folder / "bho-en.A3.final"))
    expected = (folder / "aligned.grow-diag-final-and").read_text(encoding="utf-8").splitlines()
    assert [" ".join(f"{s}-{t}" for t, s in sentence) for sentence in links] == expected
