import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicmt.engine.align.aligner import AlignSettings, align
from indicmt.engine.arrays import owners
from indicmt.engine.sentences import Sentences

WORDS = 60
PARTICLE = WORDS


@pytest.fixture(scope="module")
def toy():
    """A language that moves the second word to the end and scatters a particle, with each target's true link."""
    rng = np.random.default_rng(1)
    translation = rng.permutation(WORDS)
    sources, targets, truth = [], [], []
    for _ in range(400):
        words = rng.integers(WORDS, size=rng.integers(3, 20))
        order = [0, *range(2, len(words)), 1]
        order.insert(rng.integers(len(order)), -1)
        sources.append(words)
        targets.append([translation[words[s]] if s >= 0 else PARTICLE for s in order])
        truth += order
    return Sentences.from_lists(sources), Sentences.from_lists(targets), np.array(truth)


def test_learns_a_toy_language(toy):
    source, target, truth = toy
    source_links, target_links = align(source, target, AlignSettings())
    real = truth >= 0
    assert (target_links == truth)[real].mean() > 0.97
    sentence = owners(target.offsets)
    position = np.arange(len(truth)) - target.offsets[sentence]
    assert (source_links[source.offsets[sentence] + truth] == position)[real].mean() > 0.97


def test_a_word_without_a_partner_gets_no_likely_link(toy):
    source, target, truth = toy
    _, links = align(source, target, AlignSettings(threshold=0.5))
    assert (links[truth < 0] == -1).mean() > 0.9
    assert (links == truth)[truth >= 0].mean() > 0.9


def test_jobs_change_nothing(toy):
    np.testing.assert_equal(align(*toy[:2], AlignSettings(), jobs=1), align(*toy[:2], AlignSettings(), jobs=3))


def test_swapping_the_languages_swaps_the_links(toy):
    source, target, _ = toy
    forward, reverse = align(source, target, AlignSettings()), align(target, source, AlignSettings())
    assert (np.concatenate(forward) == np.concatenate(reverse[::-1])).mean() > 0.999


def test_a_higher_threshold_only_removes_links(toy):
    loose, strict = (np.concatenate(align(*toy[:2], AlignSettings(threshold=value))) for value in (0, 0.9))
    assert ((strict == loose) | (strict == -1)).all()
    assert (strict == -1).sum() > (loose == -1).sum()


def test_progress_rises_to_one(toy):
    reports = []
    align(*toy[:2], AlignSettings(), progress=reports.append)
    assert reports == sorted(set(reports))
    assert reports[-1] == 1


sentences = st.lists(st.integers(0, 9), min_size=1, max_size=6) | st.just(list(range(255)))


@given(st.lists(st.tuples(sentences, sentences), max_size=4))
def test_every_word_finds_a_partner_in_its_sentence_at_threshold_zero(pairs):
    texts = [Sentences.from_lists([pair[side] for pair in pairs]) for side in range(2)]
    for links, text, other in zip(align(*texts, AlignSettings(threshold=0)), texts, texts[::-1], strict=True):
        assert ((links >= 0) & (links < other.lengths[owners(text.offsets)])).all()


@pytest.mark.parametrize("target", [[[]], [[1] * 256], [[1], [1]]])
def test_refuses_what_the_kernels_have_no_room_for(target):
    with pytest.raises(ValueError, match="1 to 255 words"):
        align(Sentences.from_lists([[1]]), Sentences.from_lists(target), AlignSettings())
