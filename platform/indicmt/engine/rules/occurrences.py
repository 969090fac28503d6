"""Where rules with gaps occur in a corpus, and the symbols and links that they have there."""

from typing import NamedTuple

import numpy as np

from indicmt.engine.arrays import Doubles, Floats, Index, Ints, Longs, Mask, Records, offsets_of
from indicmt.engine.jit import inner, kernel
from indicmt.engine.rules.gaps import ANY, GAP, HEAD
from indicmt.engine.rules.links import AlignedCorpus
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences

NO_GAP = -1
SOURCE, TARGET, LINKS = range(3)  # the parts of a rule


class Occurrences(NamedTuple):
    """Each is a span pair, with smaller ones cut out of it. No link leaves any of these.

    A gap has its span's label, and a rule whose whole span has a label other than ANY ends with that HEAD.
    A span pair may be listed again under another label. A side must have fewer than LINK_BASE symbols.
    """

    spans: Records  # of extraction.SPAN
    labels: Ints  # (spans,)
    whole: Ints  # (occurrences,) rows of `spans`
    gaps: Ints  # (occurrences, most gaps) rows of `spans` in source order, and then NO_GAP
    weights: Floats  # (occurrences,) what each counts for; positive

    def take(self, rows: Index | Mask | slice) -> "Occurrences":
        return self._replace(whole=self.whole[rows], gaps=self.gaps[rows], weights=self.weights[rows])

    def word_sums(self, side: str, values: Doubles | Mask) -> Floats:
        """For each, the sum of its words' `values`, given for each token of the "source" or "target" `side`."""
        running = np.concatenate([[0.0], np.cumsum(values)])
        of_span = np.append(running[self.spans[f"{side}_end"]] - running[self.spans[f"{side}_start"]], 0)  # NO_GAP's
        sums = of_span.take(self.whole)
        for gap in self.gaps.T:
            sums -= of_span[gap]
        return sums.astype(np.float32)

    def spell(self, corpus: AlignedCorpus, part: int) -> Sentences:
        """One part of each, as `PhraseTable` holds it."""
        lengths = np.empty(len(self.whole), np.int64)
        _spell(corpus, self, part, lengths, np.empty(0, np.int32))
        if part != LINKS and lengths.max(initial=0) >= LINK_BASE:
            raise ValueError(f"a side of a rule must have fewer than {LINK_BASE} symbols")
        symbols = np.empty(lengths.sum(), np.int32)
        _spell(corpus, self, part, lengths, symbols)
        return Sentences(symbols, offsets_of(lengths))


@kernel
def _spell(corpus: AlignedCorpus, rules: Occurrences, part: int, lengths: Longs, symbols: Ints) -> None:
    """Write the `lengths`, and as many `symbols` as there is room for."""
    end = 0
    for rule in range(len(rules.whole)):
        start = end
        if part == SOURCE:
            end = _spell_source(corpus, rules, rule, symbols, start)
        else:
            end = _spell_target(corpus, rules, rule, part, symbols, start)
        lengths[rule] = end - start


@inner
def _spell_source(corpus: AlignedCorpus, rules: Occurrences, rule: int, symbols: Ints, end: int) -> int:
    whole = rules.whole[rule]
    token, place = rules.spans[whole]["source_start"], 0
    while token < rules.spans[whole]["source_end"]:
        gap = rules.gaps[rule, place] if place < rules.gaps.shape[1] else NO_GAP
        if gap != NO_GAP and rules.spans[gap]["source_start"] == token:
            end = _put(symbols, end, GAP + rules.labels[gap])
            token, place = rules.spans[gap]["source_end"], place + 1
        else:
            end = _put(symbols, end, corpus.source.words[token])
            token += 1
    return end if rules.labels[whole] == ANY else _put(symbols, end, HEAD + rules.labels[whole])


@inner
def _spell_target(corpus: AlignedCorpus, rules: Occurrences, rule: int, part: int, symbols: Ints, end: int) -> int:
    """Its symbols or its links."""
    whole = rules.spans[rules.whole[rule]]
    token, position = whole["target_start"], 0
    while token < whole["target_end"]:
        symbol, following = corpus.target.words[token], token + 1
        for place in range(rules.gaps.shape[1]):
            gap = rules.gaps[rule, place]
            if gap != NO_GAP and rules.spans[gap]["target_start"] == token:
                symbol, following = GAP + place, rules.spans[gap]["target_end"]
        if part == TARGET:
            end = _put(symbols, end, symbol)
        elif symbol < GAP:
            for link in range(corpus.first_link[token], corpus.first_link[token + 1]):
                source = _source_position(rules, rule, corpus.source.linked[link])
                end = _put(symbols, end, position * LINK_BASE + source)
        token, position = following, position + 1
    return end


@inner
def _source_position(rules: Occurrences, rule: int, token: int) -> int:
    position: int = token - rules.spans[rules.whole[rule]]["source_start"]
    for place in range(rules.gaps.shape[1]):
        gap = rules.gaps[rule, place]
        if gap != NO_GAP and rules.spans[gap]["source_start"] < token:
            position -= rules.spans[gap]["source_end"] - rules.spans[gap]["source_start"] - 1
    return position


@inner
def _put(symbols: Ints, end: int, symbol: int) -> int:
    if end < len(symbols):
        symbols[end] = symbol
    return end + 1
