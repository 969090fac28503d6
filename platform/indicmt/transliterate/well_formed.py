"""Whether a string of letters can be a word, by the Unicode properties of its marks."""

import regex

_CONSONANT = r"[\p{InSC=Consonant}\p{InSC=Consonant_Placeholder}]"
_BEARER = rf"{_CONSONANT}\p{{InSC=Nukta}}?[\u200c\u200d]?"
_FAULTS = (
    r"^(?:[\p{M}\p{Cf}]|$)",
    rf"\p{{InSC=Vowel_Dependent}}(?<!{_BEARER}.)",
    rf"\p{{ccc=9}}(?<!(?:{_BEARER}|[অএ\u0d41]).)",  # Bengali's অ্যা and Malayalam's half u bear a virama too
    rf"\p{{InSC=Nukta}}(?<!{_CONSONANT}.)",
    r"\p{InSC=Bindu}(?<=[\p{InSC=Bindu}\p{ccc=9}].)",
)
_FAULT = regex.compile("|".join(_FAULTS))


def is_well_formed(word: str) -> bool:
    """False for an empty word, and for one in NFC with a mark that has no letter to stand on."""
    return not _FAULT.search(word)
