"""Whether a string of letters can be a word, by the Unicode properties of its marks."""

import unicodedata

import regex

_CONSONANT = r"[\p{InSC=Consonant}\p{InSC=Consonant_Placeholder}]"
_BEARER = rf"{_CONSONANT}\p{{InSC=Nukta}}?[\u200c\u200d]?"
# Each matches the mark that is out of place.
_FAULTS = (
    r"^[\p{M}\p{Cf}]",
    rf"\p{{InSC=Vowel_Dependent}}(?<!{_BEARER}.)",
    rf"\p{{ccc=9}}(?<!(?:{_BEARER}|[অএൻ\u0d41]).)",  # so do Bengali's অ্যা, and Malayalam's ൻ്റ and half u
    r"\p{ccc=9}(?=\p{InSC=Vowel_Dependent})",
    rf"\p{{InSC=Nukta}}(?<!{_CONSONANT}.)",
    r"\p{InSC=Bindu}(?<=[\p{InSC=Bindu}\p{ccc=9}].)",
)
_FAULT = regex.compile("|".join(_FAULTS))


def is_well_formed(word: str) -> bool:
    """False for an empty word, and for one in NFC with a mark that has no letter to stand on."""
    return bool(word) and not _FAULT.search(word)


def mended(letters: str) -> str:
    """In NFC and without such marks: a well-formed word, or nothing."""
    removed = 1
    while removed:
        letters, removed = _FAULT.subn("", unicodedata.normalize("NFC", letters), count=1)
    return letters
