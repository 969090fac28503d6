"""The escapes with which Moses's tokeniser hides the characters that its formats reserve."""

import re

ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_TRANSLATION = str.maketrans(ESCAPES)
# The last three come from older versions of the tokeniser.
_CHARACTERS = {code: character for character, code in ESCAPES.items()} | {"&bar;": "|", "&bra;": "[", "&ket;": "]"}
_CODE = re.compile("|".join(_CHARACTERS))


def escape(word: str) -> str:
    return word.translate(_TRANSLATION)


def unescape(word: str) -> str:
    return _CODE.sub(lambda match: _CHARACTERS[match[0]], word)
