"""Hierarchical rules against a slow reading of the definition."""

from collections import Counter, defaultdict
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.arrays import owners
from indicmt.engine.rules import hierarchical
from indicmt.engine.rules.gaps import GAP
from indicmt.engine.rules.hierarchical import train_hierarchical
from indicmt.engine.rules.phrases import RuleSettings
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences
from indicmt.errors import IndicMTError


@st.composite
def sentence_pairs(draw):
    """(source, target, links), with most words linked one to one, so that phrase pairs nest."""
    length = draw(st.integers(0, 7))
    source, target = (draw(st.lists(st.sampled_from([3, 4, 5]), min_size=length, max_size=length)) for _ in range(2))
    cells = st.sets(st.sampled_from(list(product(range(length), repeat=2)) or [None]), max_size=1)
    links = {link for link in enumerate(draw(st.permutations(range(length)))) if draw(st.integers(0, 4)) < 4}
    return source, target, links | draw(cells) - {None}


corpora = st.lists(sentence_pairs(), max_size=4).map(lambda pairs: pairs + pairs[:1])
limits = st.builds(
    RuleSettings,
    max_phrase_length=st.integers(1, 7),
    smoothing=st.just("none"),
    max_gaps=st.sampled_from([2, 1]),
    max_span=st.sampled_from([7, 4]),
    max_symbols=st.sampled_from([5, 3]),
    min_gap=st.integers(1, 2),
    tight_gaps=st.booleans(),
    rare_words=st.sampled_from([4, 1, 0]),
)


def train(corpus, settings, placeholders=()):
    """(p(t|s), count) by rule."""
    source, target = (Sentences.from_lists([pair[side] for pair in corpus]) for side in (0, 1))
    links = Sentences.from_lists([sorted(t * LINK_BASE + s for s, t in pair[2]) for pair in corpus])
    table, counts = train_hierarchical(source, target, links, settings, placeholders=placeholders)
    sides = table.sources.spell(owners(table.first_rule)), table.targets.spell(table.target)
    rules = zip(*(map(tuple, side.to_lists()) for side in sides), strict=True)
    return dict(zip(rules, zip(np.exp(table.scores[:, 2]), counts, strict=True), strict=True))


def phrase_pairs(length, links, longest):
    spans = [range(start, end) for start, end in combinations(range(length + 1), 2) if end - start <= longest]
    return [
        (rows, columns)
        for rows, columns in product(spans, spans)
        if any(s in rows for s, _ in links) and all((s in rows) == (t in columns) for s, t in links)
    ]


def spell(words, span, gaps, symbols):
    spelt = {place: words[place] for place in span if not any(place in gap for gap in gaps)}
    spelt |= {gap.start: symbol for gap, symbol in zip(gaps, symbols, strict=False)}
    return tuple(spelt[place] for place in sorted(spelt))


def rules_of(source, target, links, settings):
    """For each phrase pair, the list of its rules."""
    pairs = phrase_pairs(len(source), links, settings.max_span)
    tight = [pair for pair in pairs if all({pair[n][0], pair[n][-1]} <= {link[n] for link in links} for n in (0, 1))]
    for rows, columns in pairs:
        parts = tight if settings.tight_gaps else pairs
        parts = [(s, t) for s, t in parts if len(s) >= settings.min_gap and {*s} <= {*rows} and {*t} <= {*columns}]
        cuts = [[part] for part in parts]
        if settings.max_gaps == 2:
            cuts += [[a, b] for a, b in product(parts, parts) if a[0].stop < b[0].start and not {*a[1]} & {*b[1]}]
        rules = []
        for cut in ([], *cuts):
            left = spell(source, rows, [gap[0] for gap in cut], [GAP, GAP])
            linked = any(s in rows and not any(s in gap[0] for gap in cut) for s, _ in links)
            if linked and len(left) <= (settings.max_symbols if cut else settings.max_phrase_length):
                rules.append((left, spell(target, columns, [gap[1] for gap in cut], [GAP, GAP + 1])))
        yield rules


@given(corpora, limits)
def test_agrees_with_the_definition(corpus, settings):
    masses, totals, seen, lines_of = Counter(), Counter(), defaultdict(list), defaultdict(set)
    for number, pair in enumerate(corpus):
        for rules in rules_of(*pair, settings):
            for rule in rules:
                masses[rule] += 1 / len(rules)
                totals[rule[0]] += 1 / len(rules)
                seen[rule].append(number)
                lines_of[rule[0]].add(number)
    counts = {rule: len(set(lines) if GAP in rule[0] else lines) for rule, lines in seen.items()}
    rare = {side for side in totals if GAP in side and len(side) - side.count(GAP) > settings.rare_words}
    kept = [rule for rule in seen if rule[0] not in rare or len(lines_of[rule[0]]) > 1]
    expected = {rule: (pytest.approx(masses[rule] / totals[rule[0]], rel=1e-4), counts[rule]) for rule in kept}
    assert train(corpus, settings) == expected


@given(corpora)
def test_no_rule_drops_or_invents_a_placeholder(corpus):
    rules = train(corpus, RuleSettings(max_gaps=2, min_gap=1), placeholders=[(3, 4)])
    assert all(source.count(3) == target.count(4) for source, target in rules)


def test_too_many_rules_are_refused_before_they_are_held(monkeypatch):
    monkeypatch.setattr(hierarchical, "MAX_OCCURRENCES", 7)
    with pytest.raises(IndicMTError, match=r"holds 8 occurrences.*rules\.max_span"):
        train([([3, 4, 5], [3, 4, 5], {(0, 0), (1, 1), (2, 2)})], RuleSettings(max_gaps=2))
