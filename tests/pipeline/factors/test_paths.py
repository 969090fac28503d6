from itertools import product

import numpy as np
import pytest

from indicmt.engine.rules.phrases import RuleSettings
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search.expansion import find_keys
from indicmt.engine.search.features import FIRST_TABLE
from indicmt.engine.sentences import Sentences
from indicmt.pipeline.factors.settings import PathSettings
from indicmt.pipeline.factors.training import Annotated, FactoredCorpus, train_path

SETTINGS = PathSettings(("stem -> stem", "pos -> pos"), ("stem+pos -> surface",), max_phrase_length=2)


def side(words):
    """Word w has stem w // 4 and tag w // 2 % 2, so two words share each analysis."""
    words = np.array(words, np.int32)
    factors = {"surface": words, "stem": words // 4, "pos": words // 2 % 2}
    return Annotated(np.arange(0, len(words) + 1, 2), factors, words > 0)


def test_expansion_matches_trying_every_combination():
    source, target = side([4, 8, 4, 10, 6, 8, 12, 0, 8, 4]), side([20, 24, 21, 26, 22, 24, 28, 0, 24, 20])
    links = Sentences.from_lists([[0, LINK_BASE + 1]] * 5)
    corpus = FactoredCorpus(source, target, target.factors["surface"], np.arange(5), links)
    path = train_path(corpus, SETTINGS, RuleSettings(), jobs=1)
    # Word 14 is new, and the target text lacks the form that it needs. Word 0 is a sign.
    text = side([4, 10, 6, 10, 14, 0, 10, 4])
    wanted = np.arange(8) != 0
    options = path.options(text.factors, text.offsets, wanted, FIRST_TABLE, FIRST_TABLE + 11)
    found = {
        (start, length, tuple(options.words.to_lists()[row])): options.features[row, FIRST_TABLE:]
        for start, length, choices in options.spans.tolist()
        for row in range(options.first[choices], options.first[choices + 1])
    }
    forms = {4: [20, 21], 6: [22], 10: [26]}
    spans = [(1, 1), (2, 1), (3, 1), (6, 1), (7, 1), (0, 2), (6, 2)]  # no line has two second tags in a row
    words = text.factors["surface"].tolist()
    assert found.keys() == {
        (start, length, spelt)
        for start, length in spans
        for spelt in product(*(forms[word] for word in words[start : start + length]))
    }
    assert found[0, 2, (21, 26)][8:] == pytest.approx([np.log(1 / 3), 0, 1])
    stems, tags = (
        step.table.scores[step.table.first_rule[step.table.sources.children(np.zeros(1, int), key)]][0]
        for step, name in zip(path.translations, ("stem", "pos"), strict=True)
        for key in [find_keys(step.keys, [text.factors[name][2:3]])]
    )
    assert found[2, 1, (22,)][:8].tolist() == [*stems, *tags]
    nothing = path.options(text.factors, text.offsets, wanted & False, FIRST_TABLE, FIRST_TABLE + 11)
    assert len(nothing.spans) == nothing.words.size == 0
