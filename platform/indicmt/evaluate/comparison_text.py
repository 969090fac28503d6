"""A comparison of two systems, and its tables as plain text."""

from collections.abc import Iterator
from dataclasses import dataclass

from indicmt.evaluate.comparison import Band, Contrast, Ngram, Sentence, Subset
from indicmt.evaluate.report.table import Cell, Heading, Table, printable
from indicmt.evaluate.report.terminal import table_lines

SIDES = ("A", "B")


@dataclass(frozen=True)
class Comparison:
    """Each list of two has the first system's and then the second's."""

    systems: list[str]
    overall: Subset
    labels: dict[str, Subset]
    words: list[Band]  # none without a training text
    ngrams: list[list[Ngram]]
    sentences: list[list[Sentence]]
    warnings: list[str]

    def text(self, width: int = 80) -> str:
        """What the command prints."""
        names = [f"{side}: {printable(name)}" for side, name in zip(SIDES, self.systems, strict=True)]
        parts = [names, *(table_lines(table, width) for table in self._tables())]
        for side, ngrams, sentences in zip(SIDES, self.ngrams, self.sentences, strict=True):
            if ngrams:  # the words come last, since terminals disagree on the width of Indic letters
                rows = [f"{each.matches[0]:>6}{each.matches[1]:>6}  {printable(each.text)}" for each in ngrams]
                parts.append([f"N-grams that {side} matches more often", f"{'A':>6}{'B':>6}", *rows])
            if sentences:
                parts.append([f"Lines that {side} wins", *(row for each in sentences for row in _quoted(each))])
        return "\n\n".join("\n".join(lines) for lines in parts) + "\n"

    def _tables(self) -> Iterator[Table]:
        subsets = [self.overall, *self.labels.values()]
        rows = [Heading("all"), *(Heading(label, "labels") for label in self.labels)]
        for title, contrasts in (("BLEU", [s.bleu for s in subsets]), ("chrF++", [s.chrf for s in subsets])):
            cells = [[Cell(each.lines, ","), *_cells(own)] for each, own in zip(subsets, contrasts, strict=True)]
            notes = ["* p < 0.05, by paired bootstrap resampling; ± is the 95% interval."] * (title != "BLEU")
            yield Table("", title, "", _headings("Lines", *SIDES, "B - A", "±", "p"), rows, cells, notes)
        cells = [[*(Cell(n, ",") for n in s.wins), *(Cell(ratio, ".3f") for ratio in s.length)] for s in subsets]
        columns = _headings("A wins", "B wins", "A's length", "B's length")
        yield Table("", "Lines won by chrF++, and length over the reference's", "", columns, rows, cells)
        if self.words:
            cells = [[Cell(band.words, ","), *(Cell(f, ".1f") for f in band.f)] for band in self.words]
            rows = [Heading(band.frequency) for band in self.words]
            title = "Word accuracy (F-measure) by frequency in training"
            yield Table("", title, "Seen", _headings("Words", *SIDES), rows, cells)


def _headings(*texts: str) -> list[Heading]:
    return list(map(Heading, texts))


def _cells(contrast: Contrast) -> list[Cell]:
    gain = Cell(contrast.gain, "+.2f", "*" * contrast.significant)
    return [*(Cell(s, ".2f") for s in contrast.scores), gain, Cell(contrast.margin, ".2f"), Cell(contrast.p, ".3f")]


def _quoted(sentence: Sentence) -> list[str]:
    texts = {"Source": sentence.source, "Reference": sentence.reference} | dict(
        zip(SIDES, sentence.outputs, strict=True)
    )
    title = f"  Line {sentence.line}: chrF++ {sentence.chrf[0]:.1f} for A, {sentence.chrf[1]:.1f} for B"
    return [title, *(f"    {name:<10}{printable(text)}" for name, text in texts.items() if text is not None)]
