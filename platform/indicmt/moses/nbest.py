"""Moses's n-best lists."""

from collections.abc import Sequence

from indicmt.engine.arrays import Doubles, Floats


def nbest_line(
    sentence: int,
    words: list[str],
    features: Doubles | Floats | Sequence[float],
    feature_groups: dict[str, list[int]],
    score: float,
) -> str:
    """One entry, with no line end. Sentences count from 0, and `words` are already escaped."""
    translation = "".join(f"{word} " for word in words)
    values = "".join(
        f" {name}=" + "".join(f" {_number(features[index])}" for index in indices)
        for name, indices in feature_groups.items()
    )
    return f"{sentence} ||| {translation} |||{values} ||| {_number(score)}"


def _number(value: float) -> str:
    """Six significant digits, as C++ streams print them. Adding zero drops the sign of -0."""
    return f"{value + 0.0:g}"
