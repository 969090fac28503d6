"""Everything that decides which tokens a line gives, as plain data that a model can store."""

from dataclasses import dataclass

from indicmt.normalize import patterns
from indicmt.normalize.spellings import rewrites, spellings
from indicmt.normalize.writing import writing_of


@dataclass(frozen=True)
class TextRules:
    """The text rules of one language. Every field is JSON data; patterns are for the `regex` module."""

    # Normalising
    spellings: dict[str, str]  # sequences that are replaced wherever they stand, longest first
    rewrites: dict[str, str]  # pattern: replacement, for those that depend on their neighbours

    # Protecting
    literal: str  # URLs, e-mail addresses, named format strings
    markup: str  # tags, entities, positional format strings
    number: str
    number_gap: str  # a character and the whitespace after it, which a number may run across
    span_hint: str  # found in every literal and markup, and in few words
    spaced_span: str  # the literals and markup that may hold whitespace; each begins with < or {

    # Tokenising
    token: str  # one token of the text between literals and markup
    infixes: str  # marks that become joiners, such as @-@, when they have no space on either side
    word_infixes: str  # marks that do so only between two word edges
    word_edge: str
    initial: str  # a token whose full stop is cut off at the end of a line ("vitamin C.")

    # Splitting sentences
    stops: str  # marks that can end a sentence
    closer: str  # a token that stays with the stop before it
    initials: list[str]  # words whose full stop ends no sentence
    numbered: list[str]  # words whose full stop ends no sentence if a number follows
    starters: list[str]  # words that begin a sentence even after an abbreviation
    continuations: list[str]  # words that never begin a sentence

    # Detokenising
    cased: bool  # whether a sentence begins with a capital
    no_space_before: str
    no_space_after: str
    currency: str  # a token that takes no space before a number
    quotes: list[str]  # marks that open and close alike
    contractions: list[str]  # pairs of tokens that are one word, as "can+not"


def text_rules(code: str, script: str, sentence_marks: str) -> TextRules:
    """The rules for a BCP 47 `code` written in an ISO 15924 `script`.

    An unknown language gets the rules of its script, and an unknown script the generic ones.
    """
    writing = writing_of(code, script)
    stops = "".join(dict.fromkeys(patterns.STOPS + "".join(sentence_marks.split())))
    return TextRules(
        spellings=spellings(writing),
        rewrites=rewrites(writing),
        literal=patterns.LITERAL,
        markup=patterns.MARKUP,
        number=patterns.NUMBER,
        number_gap=patterns.NUMBER_GAP,
        span_hint=patterns.SPAN_HINT,
        spaced_span=patterns.SPACED_SPAN,
        token=patterns.token(writing),
        infixes="-/&+=*×~@^_\\",
        word_infixes=".:'<>|",
        word_edge=patterns.WORD_EDGE,
        initial=patterns.INITIAL,
        stops=stops,
        closer=patterns.CLOSER,
        initials=writing.initials,
        numbered=writing.numbered,
        starters=writing.starters,
        continuations=writing.continuations,
        cased=writing.cased,
        no_space_before=patterns.no_space_before(writing, stops),
        no_space_after=patterns.no_space_after(writing),
        currency=patterns.CURRENCY,
        quotes=['"', "'", "&quot;"],
        contractions=writing.contractions,
    )
