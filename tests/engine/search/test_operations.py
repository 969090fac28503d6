"""Operation sequence models and counts of unlinked words, against plain Python."""

from dataclasses import replace

import numpy as np
import pytest

from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.lm.kneser_ney import estimate
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.features import initial_weights
from indicmt.engine.search.operations import KINDS, Linked, LinkModels, OperationModel, UnlinkedWords
from indicmt.engine.search.options import match_spans, table_options
from indicmt.engine.search.settings import SearchSettings
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import UNKNOWN

WORDS = 9


def linked(*pairs):
    """Each pair is its source, its target, and its links as (source place, target place)."""
    sources, targets, links = zip(*pairs, strict=True)
    packed = [sorted(t * LINK_BASE + s for s, t in own) for own in links]
    return Linked.of(*map(Sentences.from_lists, (sources, targets, packed)))


def test_an_operation_is_a_word_with_the_words_that_it_translates():
    corpus = linked(([3, 4, 5], [6, 6, 6], [(0, 0), (1, 1), (2, 1)]))
    model = OperationModel.train(corpus, 2)
    one, two, none = model.ids(corpus).words.tolist()
    assert sorted([one, two, none]) == [3, 4, 5]
    phrases = linked(
        ([5, 4], [6], [(0, 0), (1, 0)]),
        ([8, 3], [6, 6], [(1, 1)]),
        ([6], [3], [(0, 0)]),
        ([3], [500], [(0, 0)]),
    )
    assert model.ids(phrases).to_lists() == [[two], [none, one], [UNKNOWN], [UNKNOWN]]


def test_unlinked_words_are_counted_by_kind():
    corpus = linked(([3, 3, 4, 5], [6, 7, 7], [(3, 0)]))
    unlinked = UnlinkedWords.train(corpus)
    counts = unlinked.counts(linked(([3, 4, 5, 8, 3], [7], [(0, 0)]), ([5], [7, 6, 500, 8], [(0, 3)])))
    assert counts.tolist() == [[1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1]]


@pytest.fixture(scope="module")
def decoder():
    random = np.random.default_rng(1)
    source, target = (Sentences.from_lists(random.integers(3, WORDS, (60, 4)).tolist()) for _ in range(2))
    links = Sentences.from_lists([[t * LINK_BASE + t for t in range(4) if random.random() < 0.8] for _ in range(60)])
    table, _ = train_phrase_table(source, target, links, RuleSettings())
    corpus = Linked.of(source, target, links)
    models = LinkModels(OperationModel.train(corpus, 3), UnlinkedWords.train(corpus))
    weights = initial_weights({"links": random.random(models.width).tolist()})
    language = LanguageModel.from_ngrams(estimate(target, WORDS, 3)[0])
    return Decoder([table], language, weights, SearchSettings(table_limit=3), links=models)


SOURCE = Sentences.from_lists([[3, 4, 5, 6], [8, 7, UNKNOWN, 3, 3]])


def search(decoder, source=SOURCE, **more):
    return decoder.search(decoder.prepare(source, source.words + 100, **more), k=20)


def test_the_search_scores_whole_translations_as_training_would(decoder):
    found = search(decoder)
    assert found.features @ decoder.weights == pytest.approx(found.scores, abs=1e-3)
    written, read = found.links()
    whole = Linked(SOURCE, found.words, read, written)
    operations = decoder.links.operations
    assert found.features[:, -decoder.links.width] == pytest.approx(operations.model.logprobs(operations.ids(whole)))
    added = found.features[:, -KINDS:]
    assert added.sum() == len(found.words.words) - len(set(written.tolist())) > 0


def test_pruning_counts_the_links(decoder):
    pruned = decoder.pruned()
    assert pruned.tables[0].size < decoder.tables[0].size
    assert search(pruned).scores.tolist() == search(decoder).scores.tolist()


def test_a_list_that_serves_different_words_is_scored_for_each(decoder):
    def scores(*words):
        source = Sentences.from_lists([[word] for word in words])
        spans, phrases = match_spans(decoder.tables[0], source._replace(words=np.full_like(source.words, 3)))
        shared = table_options(decoder.tables[0], phrases, 0, len(decoder.weights))._replace(spans=spans)
        return search(replace(decoder, tables=[]), source, expanded=[shared]).scores.tolist()

    assert scores(3, 4) == scores(3) + scores(4) != scores(3) * 2
