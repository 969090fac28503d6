"""Lines of text on their way into the decoder, and its output on the way back."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from indicmt.engine.arrays import offsets_of, owners
from indicmt.engine.search.decoder import Batch, Decoder
from indicmt.engine.search.derivations import Translations
from indicmt.engine.sentences import Sentences
from indicmt.engine.vocabulary import UNKNOWN, Guests
from indicmt.normalize.enclosures import enclosures, walls
from indicmt.pipeline.side import PLACEHOLDERS, Side, is_joiner

MAX_SEGMENT = 200  # a longer sentence is searched in pieces, which bounds the work space


class Passage:
    """A batch of lines, cut into the segments that are searched apart.

    A segment is a sentence, or a piece of a very long one. A wall, such as a tag that closes in a later sentence, is
    a segment of its own, and is copied.
    """

    def __init__(self, source: Side, target: Side, lines: Sequence[str]) -> None:
        self._target = target
        split = [source.sentences(line) for line in lines]
        sentences = [sentence for line in split for sentence in line]
        self.tokens = [token for sentence in sentences for token in sentence]
        words = list(map(source.word, self.tokens))
        self._kinds = [word if word in PLACEHOLDERS.values() else None for word in words]
        self.target_words = Guests(target.vocabulary)
        self.copies = np.array(list(map(self.target_words.add, words)), np.int32)

        sentence_offsets = offsets_of(np.array([len(sentence) for sentence in sentences], np.int64))
        self._sentence_of = owners(sentence_offsets)
        cuts = [cut for start, end in pairwise(sentence_offsets.tolist()) for cut in range(start, end, MAX_SEGMENT)]
        cuts.append(len(words))
        # Line i has the tokens from line_starts[i], and the segments from lines[i], up to the next line's.
        self.line_starts = sentence_offsets[offsets_of(np.array([len(line) for line in split], np.int64))]
        fixed = [
            wall
            for first, last in pairwise(np.searchsorted(cuts, self.line_starts).tolist())
            for wall in walls(self.tokens, cuts[first : last + 1])
        ]
        ids = np.array(list(map(source.id_of, words)), np.int32)
        ids[fixed] = UNKNOWN
        self.segments = Sentences(ids, np.array(sorted({*cuts, *fixed, *(wall + 1 for wall in fixed)}), np.int64))
        self.lines = np.searchsorted(self.segments.offsets, self.line_starts)
        self._zones = [
            (start + opening, start + closing)
            for start, end in pairwise(self.segments.offsets.tolist())
            for opening, closing in enclosures(self.tokens[start:end])
        ]

    def prepare(self, decoder: Decoder) -> Batch:
        return decoder.prepare(self.segments, self.copies, zones=self._zones)

    def output_tokens(self, translations: Translations) -> list[str]:
        """All the translations' words in one list, with the source's protected spans in place of placeholders."""
        ids = translations.words.words
        tokens = self.target_words.spell(ids.tolist())
        written, read = translations.links()
        protected = np.array([kind is not None for kind in self._kinds], np.bool_)
        copied = protected[read] & (ids[written] == self.copies[read])
        written, read = written[copied], read[copied]
        # A pair of tags moves with its content. Lone tags and %s must keep their order to stay valid.
        paired = {mark for zone in self._zones for mark in zone}
        markup = np.flatnonzero(
            [self._kinds[token] == PLACEHOLDERS["markup"] and token not in paired for token in read]
        )
        translation = owners(translations.words.offsets)[written[markup]]
        read[markup] = read[markup][np.lexsort((read[markup], translation))]
        for place, token in zip(written.tolist(), read.tolist(), strict=True):
            tokens[place] = self.tokens[token]
        return tokens

    def texts(self, translations: Translations, tokens: list[str], offsets: Sequence[int]) -> list[str]:
        """Each range of `output_tokens` as finished text."""
        cuts = np.union1d(np.flatnonzero(np.diff(self._sentence_of[translations.origins()])) + 1, offsets)
        steps = self._target.steps
        sentences = [_tidy(tokens[start:end], steps.rules.stops) for start, end in pairwise(cuts.tolist())]
        return [steps.restore(sentences[first:end]) for first, end in pairwise(np.searchsorted(cuts, offsets))]


def _tidy(tokens: list[str], stops: str) -> list[str]:
    """A sentence without the commas and joiners that the search stranded at its start, or before a comma or stop."""
    kept: list[str] = []
    for token, after in pairwise([*tokens, ""]):
        if token == ",":
            stranded = not kept or after == "," or (len(after) == 1 and after in stops)
        else:
            stranded = is_joiner(token) and (not kept or after in f",{stops}")
        if not stranded:
            kept.append(token)
    return kept
