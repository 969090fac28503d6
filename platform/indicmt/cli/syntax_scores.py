"""The text that `indicmt syntax evaluate` prints."""

from collections.abc import Iterator
from itertools import islice

from indicmt.syntax.evaluation import Scores

SHOWN = 15  # of the ambiguity classes and the confusions, which are many; --json has all
_GROUPS = {
    "all": "All words",
    "known": "Known",
    "unknown": "Unknown",
    "ambiguous": "Ambiguous",
    "baseline": "Most-frequent-tag baseline",
}


def score_lines(scores: Scores) -> Iterator[str]:
    yield f"{scores['sentences']:,} sentences"
    if chunks := scores.get("chunks"):
        precision, recall, f1 = (_figure(chunks[key]) for key in ("precision", "recall", "f1"))
        yield f"F1 {f1}, precision {precision}, recall {recall}, over {chunks['chunks']:,} chunks"
    elif trees := scores.get("trees"):
        yield f"UAS {_figure(trees['uas'])}, LAS {_figure(trees['las'])}, over {trees['words']:,} words"
        yield f"Tags {_figure(scores['tags']['all']['accuracy'])}"
        yield from _table("Label", trees["by_label"])
    else:
        yield from _tag_lines(scores["tags"])


def _tag_lines(tags: Scores) -> Iterator[str]:
    yield from _table("", {title: tags[group] for group, title in _GROUPS.items() if group in tags})
    yield from _table("Tag", tags["by_tag"])
    yield from _table("Ambiguity class", dict(islice(tags.get("by_ambiguity_class", {}).items(), SHOWN)))
    if tags["confusions"]:
        yield f"\n{'Gold':<12} {'Given':<12} {'Words':>8}"
    for confusion in tags["confusions"][:SHOWN]:
        yield f"{confusion['gold']:<12} {confusion['given']:<12} {confusion['words']:>8,}"


def _table(heading: str, groups: Scores) -> Iterator[str]:
    width = max(map(len, [heading, *groups]))
    if groups:
        yield f"\n{heading:<{width}} {'Words':>8} {'Accuracy':>9}"
    for name, group in groups.items():
        yield f"{name:<{width}} {group['words']:>8,} {_figure(group['accuracy']):>9}"


def _figure(percent: float | None) -> str:
    return "-" if percent is None else f"{percent:.2f}"
