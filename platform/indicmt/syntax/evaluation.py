"""How well tags, chunks and trees agree with a treebank's. Scores are percentages, in plain JSON data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from indicmt.syntax.treebank import BLANK, Sentence

TagCounts = Mapping[str, Mapping[str, int]]  # word -> tag -> its count in training
Scores = dict[str, Any]


def count_tags(sentences: Iterable[Sentence]) -> TagCounts:
    lexicon: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for form, tag in zip(sentence.forms, sentence.xpos, strict=True):
            if tag != BLANK:
                lexicon[form][tag] += 1
    return lexicon


def score_tags(gold: Sequence[Sentence], output: Sequence[Sentence], lexicon: TagCounts | None) -> Scores:
    """Accuracy over the words that have a gold tag. What needs the training lexicon is left out without one.

    A word is ambiguous if it had several tags in training, and those tags are its ambiguity class.
    """
    words = [
        (form, right, given)
        for truth, guess in zip(gold, output, strict=True)
        for form, right, given in zip(truth.forms, truth.xpos, guess.xpos, strict=True)
        if right != BLANK
    ]
    confusions = Counter((right, given) for _, right, given in words if right != given)
    scores: Scores = {
        "all": _accuracy([right == given for _, right, given in words]),
        "by_tag": _grouped((right, right == given) for _, right, given in words),
        "confusions": [{"gold": right, "given": given, "words": n} for (right, given), n in confusions.most_common()],
    }
    if lexicon is None:
        return scores
    outcomes = [(sorted(lexicon.get(form, ())), right == given) for form, right, given in words]
    return scores | {
        "known": _accuracy([correct for tags, correct in outcomes if tags]),
        "unknown": _accuracy([correct for tags, correct in outcomes if not tags]),
        "ambiguous": _accuracy([correct for tags, correct in outcomes if len(tags) > 1]),
        "by_ambiguity_class": _grouped((" ".join(tags), correct) for tags, correct in outcomes if len(tags) > 1),
        "baseline": _baseline([(form, right) for form, right, _ in words], lexicon),
    }


def _baseline(words: Iterable[tuple[str, str]], lexicon: TagCounts) -> Scores:
    """Of giving each word its most frequent tag, and an unknown word the most frequent of all."""
    overall: Counter[str] = Counter()
    for tags in lexicon.values():
        overall.update(tags)

    def commonest(tags: Mapping[str, int]) -> str:
        return max(tags, key=lambda tag: (tags[tag], overall[tag], tag), default=BLANK)

    return _accuracy([commonest(lexicon.get(form, overall)) == right for form, right in words])


def score_trees(gold: Sequence[Sentence], output: Sequence[Sentence]) -> Scores:
    """UAS and LAS over the words that have a gold relation, punctuation included. A label's `:subtype` is ignored."""
    outcomes = []  # the gold label, whether the head is right, and whether the label is too
    for truth, guess in zip(gold, output, strict=True):
        for word, label in enumerate(map(_universal, truth.labels)):
            if label != BLANK:
                attached = guess.labels[word] != BLANK and guess.heads[word] == truth.heads[word]
                outcomes.append((label, attached, attached and _universal(guess.labels[word]) == label))
    return {
        "words": len(outcomes),
        "uas": _percent(sum(attached for _, attached, _ in outcomes), len(outcomes)),
        "las": _percent(sum(labelled for _, _, labelled in outcomes), len(outcomes)),
        "by_label": _grouped((label, labelled) for label, _, labelled in outcomes),
    }


def score_chunks(gold: Sequence[Sentence], output: Sequence[Sentence]) -> Scores:
    """A chunk is right if its kind and both its ends are."""
    wanted, found = set(_chunks(gold)), set(_chunks(output))
    right = len(wanted & found)
    return {
        "chunks": len(wanted),
        "precision": _percent(right, len(found)),
        "recall": _percent(right, len(wanted)),
        "f1": _percent(2 * right, len(wanted) + len(found)),
    }


def _chunks(sentences: Iterable[Sentence]) -> Iterator[tuple[int, int, int, str]]:
    """The sentence, start, end and kind of each chunk. An I- tag that continues nothing begins one."""
    for number, sentence in enumerate(sentences):
        start, kind = 0, ""
        for place, tag in enumerate([*sentence.xpos, BLANK]):
            if tag != f"I-{kind}":
                if kind:
                    yield number, start, place, kind
                start, kind = place, tag[2:]


def _universal(label: str) -> str:
    return label.partition(":")[0]


def _grouped(outcomes: Iterable[tuple[str, bool]]) -> Scores:
    """The accuracy of each group, the largest first."""
    groups = defaultdict(list)
    for group, correct in outcomes:
        groups[group].append(correct)
    return {group: _accuracy(groups[group]) for group in sorted(groups, key=lambda group: (-len(groups[group]), group))}


def _accuracy(outcomes: Sequence[bool]) -> Scores:
    return {"words": len(outcomes), "accuracy": _percent(sum(outcomes), len(outcomes))}


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None
