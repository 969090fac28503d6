"""Each reordering model in the search, against a slow reading of Moses's decoder over every order of the phrases."""

import numpy as np
import pytest

from engine.search.test_decoder import Rule, decode, derivations, random_model, table_of
from indicmt.engine.search import features as f
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.settings import SearchSettings

MONOTONE, SWAP, LEFT, RIGHT = range(4)


def hierarchical_orientations(spans):
    """(backward, forward) of each step, with a whole shift-reduce stack."""
    stack, covered, last = [], set(), None
    for span in spans:
        covered |= set(span)
        top = stack[-1] if stack else range(0)
        if span.start >= top.stop:
            backward = MONOTONE if span.start == top.stop else RIGHT
        else:
            backward = SWAP if span.stop == top.start else LEFT
        if last is None:
            forward = None
        elif span.start >= last.stop:
            forward = MONOTONE if span.start == last.stop or last.stop not in covered else RIGHT
        else:
            forward = SWAP if span.stop == last.start or last.start - 1 not in covered else LEFT
        yield backward, forward
        block = last = span
        while stack and (stack[-1].stop == block.start or stack[-1].start == block.stop):
            other = stack.pop()
            block = range(min(block.start, other.start), max(block.stop, other.stop))
        stack.append(block)


def reordering_values(derivation, orientations):
    values = np.zeros((2, orientations))
    spans = [range(start, start + len(rule.source)) for start, rule in derivation]
    for step, (backward, forward) in enumerate(hierarchical_orientations(spans) if orientations else []):
        values[0, backward] += derivation[step][1].reordering[backward]
        if step:
            values[1, forward] += derivation[step - 1][1].reordering[orientations + forward]
    jumps = sum(abs(span.start - last.stop) for last, span in zip([range(0), *spans], spans, strict=False))
    return [-jumps, *values.ravel()]


def system(seed, words, orientations, **settings):
    """One rule for each word and for two pairs of words. Only the order matters, so hypotheses recombine often."""
    random = np.random.default_rng(seed)
    sentence = tuple(range(3, 3 + words))
    spans = [(start, 1) for start in range(words)] + [(1, 2), (words - 2, 2)]
    forward = tuple(-3 * random.random(orientations))
    options = [
        (start, Rule(sentence[start : start + length], (), {}, (*(-3 * random.random(orientations)), *forward)))
        for start, length in spans
    ]
    places = [f.DISTORTION, *f.reordering_places(orientations)]
    weights = np.zeros(f.FIRST_TABLE)
    weights[places] = random.normal(0.1, 0.3, len(places))
    table = table_of([rule for _, rule in options])
    decoder = Decoder([table], random_model(random), weights, SearchSettings(**settings))
    return decoder, sentence, options, places


@pytest.mark.parametrize(("orientations", "words", "limit"), [(0, 5, 5), (4, 5, 5), (4, 6, 6), (4, 7, 4), (4, 9, 3)])
def test_every_derivation_has_its_score(orientations, words, limit):
    decoder, sentence, options, places = system(words, words, orientations, distortion_limit=limit, pop_limit=20_000)
    values = [reordering_values(derivation, orientations) for derivation in derivations(options, words, limit)]
    found = decode(decoder, [sentence], k=len(values) + 1, distinct=False)
    assert found.scores == pytest.approx(np.sort(values @ decoder.weights[places])[::-1], abs=1e-4)
    assert found.features @ decoder.weights == pytest.approx(found.scores, abs=1e-4)


def test_each_sentence_of_a_long_line_has_its_own_blocks():
    decoder, sentence, options, places = system(0, 90, 4, distortion_limit=20, pop_limit=30)
    decoder.weights[places] = 0, *[0.3] * 8  # jumps are free, so every orientation occurs
    found = decode(decoder, [sentence, sentence], lines=np.array([0, 2]))
    rules = {(start, len(rule.source)): rule for start, rule in options}
    steps = [
        (start, rules[start % 90, length]) for start, length, _ in found.options.spans[found.steps["span"]].tolist()
    ]
    halves = [[(start % 90, rule) for start, rule in steps if start // 90 == half] for half in (0, 1)]
    expected = np.sum([reordering_values(half, 4) for half in halves], axis=0)
    assert found.features[0, places] == pytest.approx(expected, abs=1e-3) and expected.all()
    assert found.scores == pytest.approx([expected @ decoder.weights[places]], abs=1e-3)
