"""Morphs by Morfessor Baseline (Creutz and Lagus 2002), with grapheme clusters as its atoms."""

import math
import random
from collections.abc import Callable, Mapping

import regex

_clusters = regex.compile(r"\X").findall
NEW_CLUSTER_COST = 0.6  # of a morph that was seen once, so that an unknown stem stays whole


def learn_morphs(counts: Mapping[str, int], words: int) -> dict[str, int]:
    """The morphs of the commonest `words`, each with its count. A word counts once, or common ones would stay whole."""
    import morfessor  # late: splitting does without it

    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    commonest = sorted(counts, key=lambda word: (-counts[word], word))[:words]
    state = random.getstate()  # Morfessor draws from the global generator
    random.seed(1)
    try:
        model.load_data([(1, tuple(_clusters(word))) for word in commonest], init_rand_split=0.5)
        model.train_batch()
    finally:
        random.setstate(state)
    return {"".join(morph): count for morph, count in model.get_constructions()}


def morph_splitter(morphs: Mapping[str, int]) -> Callable[[str], list[str]]:
    """It finds a word's likeliest morphs by Viterbi search. An unknown morph costs more with each cluster."""
    rarest = math.log(sum(morphs.values()) + 1)
    costs = {morph: rarest - math.log(count) for morph, count in morphs.items()}

    def split(word: str) -> list[str]:
        clusters = _clusters(word)
        best: list[tuple[float, list[str]]] = [(0.0, [])]  # the cost and morphs of each prefix
        for end in range(1, len(clusters) + 1):
            choices = []
            for start, (cost, before) in enumerate(best):
                morph = "".join(clusters[start:end])
                new = rarest * (1 + NEW_CLUSTER_COST * (end - start))
                choices.append((cost + costs.get(morph, new), [*before, morph]))
            best.append(min(choices))
        return best[-1][1]

    return split
