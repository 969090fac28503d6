"""The tables that bring the encodings of one spelling to one form."""

import unicodedata
from itertools import chain

from indicmt.normalize.writing import Writing, data_text

PUNCTUATION = {
    **dict.fromkeys("“”„‟«»＂", '"'),
    **dict.fromkeys("‘’‚‛´", "'"),
    **dict.fromkeys("\u2010\u2011\u2012", "-"),
    "\u2015": "—",
    "…": "...",
}

# Controls, the soft hyphen, the zero-width space, direction marks, invisible operators, byte-order marks.
INVISIBLE = r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe]"

# A joiner is kept where it changes what is drawn, and only there.
_VIRAMA = r"\p{ccc=9}"
_IN_USE = (
    rf"(?<=\p{{L}}\p{{M}}?.){_VIRAMA}",  # ra before ya-phala
    r"(?<=\p{Arabic}\p{M}?.)\p{Arabic}",
    r"(?<=[\u0995-\u09b9].)[\u09c1-\u09c3]",  # Bengali ligatures with u, uu and r
    rf"(?<={_VIRAMA}.)[\u200c\u200d]{{0,3}}\p{{L}}",  # half forms and the visible virama
    rf"(?<={_VIRAMA}\u200d)",  # a half form that ends a word
    r"(?<=[\p{So}\p{Sk}\ufe0f]\u200d)\p{So}",  # emoji
)
IDLE_JOINER = rf"[\u200c\u200d](?!{'|'.join(_IN_USE)})"


def spellings(writing: Writing) -> dict[str, str]:
    """The replacements that need no context."""
    table = PUNCTUATION | _do_not_emit(writing.block)
    if writing.brahmic:  # each block reserves two places for the dandas, which only Devanagari's fills
        table |= {chr(writing.block[0x64]): "।", chr(writing.block[0x65]): "॥"}
    if ord("ا") in writing.block:
        table |= _presentation_forms()
    return {old: new for old, new in (table | writing.spellings).items() if old != new}


def rewrites(writing: Writing) -> dict[str, str]:
    """The replacements that depend on their neighbours. The patterns have no capturing groups."""
    table = {
        INVISIBLE: "",
        IDLE_JOINER: "",
        r"\s\s++|[^\S ]": " ",  # within a number
        r"–(?!(?<=\d.)\d)": "-",  # within a range of numbers the en dash is protected
        r"\u02bc(?=\p{L})": "'",  # at the end of a word it is a letter of Bodo, Dogri and Maithili
    }
    if writing.bars:
        single, double = writing.bars
        # Longer runs are rules or field separators, and a bar beside a Latin letter is a bar.
        table[r"\|(?<![|A-Za-z].)\|(?![|A-Za-z])"] = double
        if single != "|":
            table[r"\|(?<![|A-Za-z].)(?![|A-Za-z])"] = single
        if single not in ("|", double):
            table[single * 2] = double
    if writing.avagraha:
        typed, sign = writing.avagraha
        letter = f"[{chr(writing.block[0])}-{chr(writing.block[0x63])}]"
        table[rf"[{typed}](?<={letter}.)(?![A-Za-z\d])"] = sign
    return table


def _do_not_emit(block: range) -> dict[str, str]:
    """Unicode's table of look-alike sequences for one block, in NFC."""

    def decode(field: str) -> str:
        return unicodedata.normalize("NFC", "".join(chr(int(point, 16)) for point in field.split()))

    rows = (line.split(";") for line in data_text("do-not-emit.txt").splitlines() if not line.startswith("#"))
    return {decode(old): decode(new) for old, new in rows if ord(decode(old)[0]) in block}


def _presentation_forms() -> dict[str, str]:
    """The letters behind Arabic glyph codes, as found in text from PDF files. Signs for whole phrases stay."""
    glyphs = map(chr, chain(range(0xFB50, 0xFDF0), [0xFDF2], range(0xFE70, 0xFEFD)))
    return {glyph: unicodedata.normalize("NFKC", glyph).lstrip() for glyph in glyphs}
