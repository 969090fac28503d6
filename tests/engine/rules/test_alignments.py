from itertools import combinations, product

import numpy as np

from indicmt.engine.numbering import group
from indicmt.engine.rules.alignments import commonest, number_alignments, transpose
from indicmt.engine.rules.extraction import SPAN
from indicmt.engine.rules.links import index_links
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.sentences import Sentences


def every_alignment(side):
    cells = [target * LINK_BASE + source for target, source in product(range(side), repeat=2)]
    return [list(links) for size in range(1, len(cells) + 1) for links in combinations(cells, size)]


def test_no_two_alignments_of_four_words_share_a_number():
    links = Sentences.from_lists(every_alignment(4))
    text = Sentences.from_lists([[3] * 4] * links.size)
    starts, ends = text.offsets[:-1], text.offsets[1:]
    spans = np.array(list(zip(range(links.size), starts, ends, starts, ends, strict=True)), SPAN)
    alignments, numbers = number_alignments(index_links(text, text, links), spans)
    assert alignments.take(numbers).to_lists() == links.to_lists()


def test_transpose():
    lists = every_alignment(2)
    expected = [sorted(link % LINK_BASE * LINK_BASE + link // LINK_BASE for link in links) for links in lists]
    assert transpose(Sentences.from_lists(lists)).to_lists() == expected


def test_the_commonest_alignment_wins_and_ties_go_to_the_greater_source_positions():
    lists = every_alignment(2)
    rules = list(product(range(len(lists)), repeat=3))
    alignment = np.array(rules, np.int32).ravel()
    chosen = commonest(group(np.arange(len(alignment)) // 3), alignment, Sentences.from_lists(lists))
    sources = [[[link for link in links if link // LINK_BASE == target] for target in range(2)] for links in lists]
    assert alignment[chosen].tolist() == [max(seen, key=lambda one: (seen.count(one), sources[one])) for seen in rules]
