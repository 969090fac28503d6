"""Made-up studies, for tests of the report."""

import random
from itertools import permutations

from indicmt.evaluate.report.study import Corpus, Example, Language, Result, Study

FAMILIES = {"indo-aryan": "as bn gu hi mr or pa ur-Deva", "dravidian": "kn ml ta te", "germanic": "en"}
THIRTEEN = {
    code: Language(code, code.upper(), family, "Deva") for family in FAMILIES for code in FAMILIES[family].split()
}
LANGUAGES = THIRTEEN | {"ur": Language("ur", "Urdu", "indo-aryan", "Arab")}


def result(source, target, bleu=10.0, test_sets=("x", "x"), languages=LANGUAGES, **fields):
    sides = (
        Corpus(languages[code], 1000, 20_000, 1000 + sum(code.encode()), 90_000, test_set)
        for code, test_set in zip((source, target), test_sets, strict=True)
    )
    usual = {"model": "phrase", "lines": 990, "chrf": 30.0, "entropy": 20.0, "epsilon": 1e-4, "unknown": 2.0}
    return Result(*sides, bleu=bleu, **usual | fields)


def study_of(*results, baseline=None):
    return Study(sorted({side.language for each in results for side in (each.source, each.target)}), results, baseline)


def full_study(codes=THIRTEEN):
    draw, examples = random.Random(1).uniform, [Example("a line " * 30, "x" * 200, "a reference")]
    return study_of(
        *(result(*pair, draw(10, 60), entropy=draw(5, 150), examples=examples) for pair in permutations(codes, 2))
    )
