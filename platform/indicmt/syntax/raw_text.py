"""Input to tag or parse: CoNLL-U as it is, or text cut into sentences and tokens."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from indicmt.normalize.steps import TextSteps
from indicmt.normalize.tokenizer import written
from indicmt.syntax.conllu import COLUMNS, Entry, read_entries
from indicmt.syntax.readers import is_conll
from indicmt.syntax.treebank import BLANK


def input_entries(lines: Sequence[str], name: str | Path, steps: TextSteps) -> Iterator[Entry]:
    return read_entries(lines if is_conll(lines) else _tokenized(lines, steps), name)


def _tokenized(lines: Iterable[str], steps: TextSteps) -> Iterator[str]:
    """Text as lines of CoNLL-U. The second sentence of line 7 has the id 7-2."""
    for line_number, line in enumerate(lines, 1):
        for number, (tokens, text) in enumerate(zip(steps.sentences(line), steps.split(line), strict=True), 1):
            yield f"# sent_id = {line_number}-{number}"
            yield f"# text = {' '.join(text.split())}"
            end = 0
            for place, token in enumerate(map(written, tokens), 1):
                end = text.index(token, end) + len(token)
                misc = "SpaceAfter=No" if text[end : end + 1].strip() else BLANK
                form = " ".join(token.split()) or BLANK  # markup may hold a tab
                yield "\t".join([str(place), form, *[BLANK] * (COLUMNS - 3), misc])
            yield ""
