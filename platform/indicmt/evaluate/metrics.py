"""Corpus BLEU, chrF++ and TER from sacreBLEU, each with the signature of its settings."""

from collections.abc import Sequence
from typing import NamedTuple

from indicmt.errors import IndicMTError, unknown_name
from indicmt.evaluate.tokenizers import FOLDING, Tokenizer

METRICS = ("bleu", "chrf++", "ter")


class Score(NamedTuple):
    value: float  # 0 to 100; TER, an error rate, can be higher
    signature: str  # scores are comparable only if their signatures agree


def score(
    hypotheses: Sequence[str],
    references: Sequence[Sequence[str]],
    metrics: Sequence[str] = METRICS,
    tokenizer: Tokenizer = FOLDING,
) -> dict[str, Score]:
    """Score detokenised lines against one or more reference sets, each with a line for every hypothesis."""
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF
    from sacrebleu.metrics.ter import TER

    _check_shapes(hypotheses, references)
    scorers = {
        "bleu": BLEU(tokenize="none", force=True),
        "chrf++": CHRF(word_order=2),
        "ter": TER(),
    }
    for name in metrics:
        if name not in scorers:
            raise unknown_name("metric", name, METRICS, f"The metrics are {', '.join(METRICS)}.")
    output, *gold = ([tokenizer.prepare(line) for line in lines] for lines in (hypotheses, *references))
    scores = {}
    for name in metrics:
        value = scorers[name].corpus_score(output, gold).score
        scores[name] = Score(value, f"prep:{tokenizer.name}|{scorers[name].get_signature()}")
    return scores


def _check_shapes(hypotheses: Sequence[str], references: Sequence[Sequence[str]]) -> None:
    """sacreBLEU would silently score only as many lines as the shortest list has."""
    if not _is_lines(hypotheses):
        raise IndicMTError("The hypotheses must be a list of strings, one for each line.")
    if len(hypotheses) == 0:
        raise IndicMTError("There are no hypotheses to score. Give at least one line.")
    if len(references) == 0 or not all(map(_is_lines, references)):
        raise IndicMTError("The references must be a list of reference sets, each a list of strings: [lines] for one.")
    for number, lines in enumerate(references, 1):
        if len(lines) != len(hypotheses):
            raise IndicMTError(
                f"Unequal numbers of lines: {len(hypotheses)} in the hypotheses, {len(lines)} in reference set "
                f"{number}. Each reference set needs one line for each hypothesis."
            )


def _is_lines(lines: object) -> bool:
    return isinstance(lines, Sequence) and not isinstance(lines, str) and all(isinstance(line, str) for line in lines)
