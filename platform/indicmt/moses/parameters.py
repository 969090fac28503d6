"""The parameters of Moses's decoder that are supported. Each is both a flag and a section of moses.ini."""

from typing import NamedTuple

MODEL, RUN, DECISION = range(3)


class Parameter(NamedTuple):
    """`scope` says who heeds it: every reader of the model, or only `moses decode`, where a DECISION changes words."""

    scope: int
    values: str  # as the help shows them; empty for a switch
    short: str = ""


PARAMETERS = {
    "config": Parameter(RUN, "FILE", "f"),
    "input-file": Parameter(RUN, "FILE", "i"),
    "threads": Parameter(MODEL, "N|all", "th"),
    "verbose": Parameter(RUN, "N", "v"),
    "text-type": Parameter(RUN, "NAME"),  # EMS passes it, and it has no effect in Moses either
    "show-weights": Parameter(RUN, ""),
    "weight-overwrite": Parameter(MODEL, "'NAME= WEIGHTS ...'"),
    "search-algorithm": Parameter(MODEL, "0|1|3"),
    "stack": Parameter(MODEL, "N", "s"),
    "cube-pruning-pop-limit": Parameter(MODEL, "N", "cbp"),
    "distortion-limit": Parameter(MODEL, "N", "dl"),
    "max-phrase-length": Parameter(MODEL, "N"),
    "max-chart-span": Parameter(MODEL, "N..."),
    "monotone-at-punctuation": Parameter(DECISION, "", "mp"),
    "minimum-bayes-risk": Parameter(DECISION, "", "mbr"),
    "mbr-size": Parameter(RUN, "N"),
    "mbr-scale": Parameter(RUN, "X"),
    "inputtype": Parameter(MODEL, "0|3"),
    "input-factors": Parameter(MODEL, "N..."),
    "xml-input": Parameter(RUN, "pass-through|ignore|exclusive|inclusive|constraint", "xi"),
    "xml-brackets": Parameter(RUN, "'OPEN CLOSE'", "xb"),
    "drop-unknown": Parameter(DECISION, "", "du"),
    "mark-unknown": Parameter(DECISION, "", "mu"),
    "unknown-word-prefix": Parameter(RUN, "TEXT"),
    "unknown-word-suffix": Parameter(RUN, "TEXT"),
    "output-unknowns": Parameter(RUN, "FILE"),
    "output-factors": Parameter(MODEL, "N..."),
    "report-all-factors": Parameter(RUN, ""),
    "report-segmentation": Parameter(RUN, "", "t"),
    "print-alignment-info": Parameter(RUN, ""),
    "alignment-output-file": Parameter(RUN, "FILE"),
    "sort-word-alignment": Parameter(RUN, "0|1"),
    "output-hypo-score": Parameter(RUN, ""),
    "print-id": Parameter(RUN, ""),
    "n-best-list": Parameter(RUN, "FILE N [distinct]"),
    "labeled-n-best-list": Parameter(RUN, "true|false"),
    "include-segmentation-in-n-best": Parameter(RUN, ""),
    "print-alignment-info-in-n-best": Parameter(RUN, ""),
}
LONG_FORMS = {parameter.short: name for name, parameter in PARAMETERS.items() if parameter.short}
