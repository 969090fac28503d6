"""Every further model in one search: class models, operations, unlinked words, the joint model and swaps."""

import numpy as np
import pytest

from engine.neural.test_network import VOCABULARIES
from engine.search.test_decoder import COPY, WORDS, phrase, random_model
from indicmt.engine.neural.training import initial_network
from indicmt.engine.rules.phrases import RuleSettings, train_phrase_table
from indicmt.engine.rules.table import LINK_BASE
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.features import DISTORTION, feature_places, initial_weights
from indicmt.engine.search.further import FurtherModel
from indicmt.engine.search.joint import JointModel
from indicmt.engine.search.operations import Linked, LinkModels, OperationModel, UnlinkedWords
from indicmt.engine.search.options import Offer
from indicmt.engine.search.settings import MAX_DISTORTION, SearchSettings
from indicmt.engine.search.swaps import Swaps
from indicmt.engine.sentences import Sentences

REACH = 5


def system(random, **settings):
    """A decoder with weights of either sign, and the places of its features."""
    source, target = (Sentences.from_lists([phrase(random, 4, 4) for _ in range(60)]) for _ in range(2))
    links = [
        [t * LINK_BASE + s for t, s in enumerate(random.permutation(4)) if random.random() < 0.8] for _ in range(60)
    ]
    corpus = source, target, Sentences.from_lists(links)
    table, _ = train_phrase_table(*corpus, RuleSettings(reordering="hier-mslr-bidirectional-fe"))
    linked = LinkModels(OperationModel.train(Linked.of(*corpus), 3), UnlinkedWords.train(Linked.of(*corpus)))
    further = {"classes": [0], "links": [0] * linked.width, "offered": [0], "neural": [0], "swaps": [0, 0]}
    places = feature_places(further, table.orientations)
    weights = random.normal(0.1, 0.2, len(initial_weights(further)))
    weights[DISTORTION] = -0.5  # so that the search jumps
    network = initial_network(source, target, VOCABULARIES, random)
    joint = JointModel(network._replace(embeddings=network.embeddings * 4), places["neural"][0])
    classes = [FurtherModel(random_model(random), random.integers(3, 5, WORDS, np.int32))]
    search = SearchSettings(table_limit=3, **settings)
    return Decoder([table], random_model(random), weights, search, classes, links=linked, joint=joint), places


def search(decoder, places, sentences, **arguments):
    source = Sentences.from_lists(sentences)
    offers = [Offer(row, 1, 2, [COPY, 4], {places["offered"][0]: 1}) for row in np.flatnonzero(source.lengths > 2)]
    odds = [
        [np.sin(word + 3 * own[at + step]) if at + step < len(own) else 0 for step in range(1, REACH + 1)]
        for own in sentences
        for at, word in enumerate(own)
    ]
    swaps = Swaps(np.array(odds, np.float32).reshape(-1, REACH), places["swaps"][0])
    return decoder.search(decoder.prepare(source, source.words + COPY, offers)._replace(swaps=swaps), **arguments)


@pytest.mark.parametrize("limit", [4, 20, MAX_DISTORTION])
def test_every_score_is_the_weighted_sum_of_its_features(limit):
    random = np.random.default_rng(limit)
    decoder, places = system(random, distortion_limit=limit, pop_limit=30)
    sentences = [phrase(random, length, length) for length in (9, 0, 1, 150, 3)]
    found = search(decoder, places, sentences, k=30, distinct=False, lines=np.array([0, 3, 5]))
    assert found.features @ decoder.weights == pytest.approx(found.scores, abs=1e-3)
    assert found.features[:, [*places["swaps"], *places["neural"], places["links"][0]]].any(axis=0).all()


def test_a_sentence_scores_the_same_in_any_batch_and_with_a_pruned_table():
    random = np.random.default_rng(1)
    decoder, places = system(random, pop_limit=20)
    sentences = [phrase(random, 0, 30) for _ in range(10)]
    alone = [search(decoder, places, [sentence]).scores[0] for sentence in sentences]
    assert search(decoder.pruned(), places, sentences, jobs=2).scores.tolist() == alone
