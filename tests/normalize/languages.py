"""The text steps of the languages under test."""

from functools import cache

from indicmt.normalize.rules import text_rules
from indicmt.normalize.steps import TextSteps

SCRIPTS = {
    **dict.fromkeys(["hi", "bho", "mr", "ne", "brx", "ur-Deva"], "Deva"),
    **dict.fromkeys(["bn", "as", "mni"], "Beng"),
    **dict.fromkeys(["ur", "sd", "ks"], "Arab"),
    **{"en": "Latn", "pa": "Guru", "gu": "Gujr", "or": "Orya", "ta": "Taml", "te": "Telu", "kn": "Knda"},
    **{"ml": "Mlym", "sat": "Olck", "mni-Mtei": "Mtei", "xx": "Zzzz"},
}


@cache
def steps_of(code):
    return TextSteps(text_rules(code, SCRIPTS[code], ".?!"))
