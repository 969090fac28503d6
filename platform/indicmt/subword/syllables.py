"""Orthographic syllables (Kunchukuttan and Bhattacharyya 2016): any consonants, and the vowel after them."""

import regex

_SIGNS = r"[\p{M}\p{Cf}]*"
_BRAHMI = rf"(?:\p{{L}}\p{{InSC=Nukta}}?\u200d?\p{{ccc=9}}\u200d?(?=\p{{InSC=Consonant}}))*.{_SIGNS}"
_LATIN = rf"(?i:[b-df-hj-np-tv-z]*[aeiou]+|[b-df-hj-np-tv-z]+){_SIGNS}"
_SYLLABLE = regex.compile(f"{_LATIN}|{_BRAHMI}", regex.DOTALL)


def syllables(word: str) -> list[str]:
    """Signs stay with their letter. In a script that writes no vowels, each letter is a syllable."""
    return _SYLLABLE.findall(word)
