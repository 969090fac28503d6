"""Phrase tables against a slow reading of the definitions."""

import math
from collections import Counter, defaultdict
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.arrays import owners
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import DISCONTINUOUS, LEFTWARD, LINK_BASE, MONOTONE, ORIENTATIONS, RIGHTWARD, SWAP
from indicmt.engine.sentences import Sentences


@st.composite
def sentence_pairs(draw):
    """(source, target, set of (source position, target position)), over few words so that phrases recur."""
    source, target = (draw(st.lists(st.sampled_from(words), max_size=6)) for words in ([3, 4, 5], [4, 5, 6]))
    cells = list(product(range(len(source)), range(len(target))))
    return source, target, draw(st.sets(st.sampled_from(cells), max_size=6)) if cells else set()


corpora = st.lists(sentence_pairs(), max_size=12)


def train(corpus, placeholders=(), jobs=1, **settings):
    """(scores, links, reordering scores) by phrase pair."""
    source, target = (Sentences.from_lists([pair[side] for pair in corpus]) for side in (0, 1))
    links = Sentences.from_lists([sorted(t * LINK_BASE + s for s, t in pair[2]) for pair in corpus])
    settings = RuleSettings(**{"smoothing": "none"} | settings)
    table = train_phrase_table(source, target, links, settings, placeholders=placeholders, jobs=jobs).whole
    rows = zip(
        table.sources.spell(owners(table.first_rule)).to_lists(),
        table.targets.spell(table.target).to_lists(),
        np.exp(table.scores).tolist(),
        table.alignments.spell(table.alignment).to_lists(),
        np.exp(table.reorderings[table.reordering]).tolist(),
        strict=True,
    )
    rules = {
        (tuple(source), tuple(target)): (scores, {divmod(link, LINK_BASE)[::-1] for link in links}, reordering)
        for source, target, scores, links, reordering in rows
    }
    assert len(rules) == table.size
    return rules


def spans(words, max_length):
    return [range(start, end) for start, end in combinations(range(len(words) + 1), 2) if end - start <= max_length]


def orientation(monotone, swap):
    return DISCONTINUOUS if monotone == swap else MONOTONE if monotone else SWAP


def occurrences(corpus, max_length):
    """A list of (inner links, orientations) by phrase pair."""
    found = defaultdict(list)
    for source, target, links in corpus:
        points = links | {(-1, -1), (len(source), len(target))}
        for rows, columns in product(spans(source, max_length), spans(target, max_length)):
            inner = frozenset((s - rows.start, t - columns.start) for s, t in links if s in rows)
            if inner and all((s in rows) == (t in columns) for s, t in links):
                left, right, above, below = rows.start - 1, rows.stop, columns.start - 1, columns.stop
                previous = orientation((left, above) in points, (right, above) in points)
                following = orientation((right, below) in points, (left, below) in points)
                pair = tuple(source[s] for s in rows), tuple(target[t] for t in columns)
                found[pair].append((inner, (previous, following)))
    return found


def flip(links):
    return frozenset((t, s) for s, t in links)


def commonest(alignments, target):
    def rank(links):
        return alignments.count(links), [sorted(s for s, t in links if t == place) for place in range(len(target))]

    return max(alignments, key=rank)


def lexical_weight(corpus, source, target, links):
    counts = Counter()
    for left, right, points in corpus:
        counts.update((left[s], right[t]) for s, t in points)
        counts.update((word, None) for s, word in enumerate(left) if s not in dict(points))
        counts.update((None, word) for t, word in enumerate(right) if t not in dict(flip(points)))
    weight = 1
    for place, word in enumerate(target):
        partners = [source[s] for s, t in links if t == place] or [None]
        weight *= np.mean([counts[one, word] / sum(counts[key] for key in counts if key[0] == one) for one in partners])
    return weight


@given(corpora, st.integers(1, 7))
def test_agrees_with_the_definitions(corpus, max_length):
    rules, expected = train(corpus, max_phrase_length=max_length), occurrences(corpus, max_length)
    flipped = [(target, source, flip(links)) for source, target, links in corpus]
    assert rules.keys() == expected.keys()
    for (source, target), seen in expected.items():
        direct = commonest([links for links, _ in seen], target)
        inverse = commonest([flip(links) for links, _ in seen], source)
        scores = [
            len(seen) / sum(len(expected[pair]) for pair in expected if pair[1] == target),
            lexical_weight(flipped, target, source, inverse),
            len(seen) / sum(len(expected[pair]) for pair in expected if pair[0] == source),
            lexical_weight(corpus, source, target, direct),
        ]
        reordering = [
            (sum(both[side] == kind for _, both in seen) + 0.5) / (len(seen) + 1.5)
            for side, kind in product(range(2), range(ORIENTATIONS))
        ]
        assert rules[source, target] == (pytest.approx(scores, rel=1e-4), direct, pytest.approx(reordering, rel=1e-4))


def blocks_of(source, target, links, max_length):
    return [
        (rows, columns)
        for rows, columns in product(spans(source, max_length), spans(target, max_length))
        if any(s in rows for s, _ in links) and all((s in rows) == (t in columns) for s, t in links)
    ]


def block_orientations(source, target, links, pair, blocks):
    """Towards the previous and the next target word, with the oddities of Moses that blocks.py names."""
    points, (rows, columns) = links | {(-1, -1), (len(source), len(target))}, pair
    for neighbour, step in ((columns.start - 1, 1), (columns.stop, -1)):
        beside = [block for block, other in blocks if other[-1] == neighbour]
        linked = ((rows.start - 1, neighbour) in points, (rows.stop, neighbour) in points)[::step]
        adjacent = (any(b.stop == rows.start for b in beside), any(b.start == rows.stop for b in beside))[::step]
        apart = any(b.stop < rows.start for b in beside), any(rows.stop < b.start < len(source) - 1 for b in beside)
        if linked == (True, False) or adjacent[0]:
            yield MONOTONE
        elif linked == (False, True) or adjacent[1]:
            yield SWAP
        else:
            yield LEFTWARD if apart[::step] == (False, True) else RIGHTWARD


@pytest.mark.parametrize(("model", "kinds"), [("phrase-msd", 3), ("hier-mslr", 4)])
@given(corpora, st.integers(1, 4))
def test_orientations_by_blocks(model, kinds, corpus, max_length):
    counts = defaultdict(lambda: np.full((2, kinds), 0.5))
    for source, target, links in corpus:
        pairs = blocks_of(source, target, links, max_length)
        blocks = blocks_of(source, target, links, math.inf) if model == "hier-mslr" else pairs
        for rows, columns in pairs:
            seen = np.minimum(list(block_orientations(source, target, links, (rows, columns), blocks)), kinds - 1)
            counts[tuple(source[s] for s in rows), tuple(target[t] for t in columns)][[0, 1], seen] += 1
    rules = train(corpus, max_phrase_length=max_length, reordering=f"{model}-bidirectional-fe")
    assert {pair: rule[2] for pair, rule in rules.items()} == {
        pair: pytest.approx(own.ravel() / own[0].sum(), rel=1e-4) for pair, own in counts.items()
    }


@given(corpora)
def test_placeholders_are_linked_one_to_one(corpus):
    placeholders = [(3, 6), (4, 4)]

    def is_safe(source, target, links):
        return all(
            sorted(link[side] for link in links if (source[link[0]], target[link[1]]) == ids)
            == [place for place, word in enumerate(words) if word == ids[side]]
            for ids in placeholders
            for side, words in enumerate((source, target))
        )

    safe = {pair for pair, seen in occurrences(corpus, 7).items() if any(is_safe(*pair, links) for links, _ in seen)}
    rules = train(corpus, placeholders)
    assert rules.keys() == safe
    assert all(is_safe(*pair, links) for pair, (_, links, _) in rules.items())


@given(corpora)
def test_jobs_change_nothing(corpus):
    assert train(corpus, jobs=2) == train(corpus)


def test_kneser_ney_smoothing():
    # So few counts get the fallback discounts: 1.5 from the pair seen three times, 0.5 from the others.
    corpus = [([source], [target], {(0, 0)}) for source, target in [(3, 5), (3, 5), (3, 5), (3, 6), (4, 6)]]
    scores = {pair: rule[0] for pair, rule in train(corpus, smoothing="kneser-ney").items()}
    assert scores[(3,), (5,)][2] == pytest.approx((3 - 1.5) / 4 + (1.5 + 0.5) / 4 * 1 / 3)
    assert scores[(3,), (6,)][2] == pytest.approx((1 - 0.5) / 4 + (1.5 + 0.5) / 4 * 2 / 3)
    assert scores[(4,), (6,)][0] == pytest.approx((1 - 0.5) / 2 + (0.5 + 0.5) / 2 * 1 / 3)


@given(corpora)
def test_smoothed_probabilities_are_positive_and_sum_to_at_most_one(corpus):
    totals = Counter()
    for (source, target), (scores, _, _) in train(corpus, smoothing="kneser-ney").items():
        assert all(0 < score < math.inf for score in scores)
        totals.update({("source", source): scores[2], ("target", target): scores[0]})
    assert all(total <= 1 + 1e-5 for total in totals.values())


def test_the_longest_sentences_and_phrases():
    words = list(range(3, 3 + LINK_BASE - 1))
    links = {(0, len(words) - 1), (len(words) - 1, 0)} | {(place, place) for place in range(len(words))}
    rules = train([(words, words, links)], max_phrase_length=len(words))
    assert rules[tuple(words), tuple(words)][1] == links


@pytest.mark.parametrize(
    ("links", "fault"), [([[2]], "outside"), ([[2 * LINK_BASE]], "outside"), ([[1, 0]], "ascend"), ([], "0 alignments")]
)
def test_bad_links_are_refused(links, fault):
    text = Sentences.from_lists([[3, 4]])
    with pytest.raises(ValueError, match=fault):
        train_phrase_table(text, text, Sentences.from_lists(links), RuleSettings())
