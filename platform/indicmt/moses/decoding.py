"""Our decoder with a Moses model, on tokenised text as Moses takes it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from indicmt.engine.arrays import owners
from indicmt.engine.search.derivations import Translations
from indicmt.engine.search.settings import MAX_DISTORTION, MAX_POP_LIMIT, SearchSettings
from indicmt.errors import IndicMTError
from indicmt.moses.flags import NBestList
from indicmt.moses.ini import CHART, MosesIni
from indicmt.moses.model import MosesModel
from indicmt.moses.nbest import nbest_line

STACK_SEARCH = 0
POPS_PER_STACK_ENTRY = 10  # cube pruning stands in for Moses's stack search, with a beam at least as good
MAX_HYPOTHESES = 10**8  # words in a line times the pop limit: 2.4 GB
CANDIDATES_PER_BATCH = 100_000
CHART_LINES = 200  # in a batch, since a chart's options take much more memory
TOKEN = re.compile(r"[^ \t]+")


def search_settings(config: MosesIni) -> SearchSettings:
    pops = config.stack * POPS_PER_STACK_ENTRY if config.search_algorithm == STACK_SEARCH else config.pop_limit
    if config.distortion_limit > MAX_DISTORTION:
        raise IndicMTError(f"The distortion limit can be at most {MAX_DISTORTION}, not {config.distortion_limit}.")
    if pops > MAX_POP_LIMIT:
        raise IndicMTError(
            f"The pop limit can be at most {MAX_POP_LIMIT}, and the stack size {MAX_POP_LIMIT // POPS_PER_STACK_ENTRY}."
        )
    if config.search_algorithm == CHART:
        return SearchSettings(
            algorithm="chart", pop_limit=pops, table_limit=config.table_limit, max_span=config.max_span
        )
    reach = MAX_DISTORTION if config.distortion_limit < 0 else config.distortion_limit
    return SearchSettings(distortion_limit=reach, pop_limit=pops, table_limit=config.table_limit)


class MosesDecoder:
    """Gives Moses's output lines, and its n-best entries if a list is asked for."""

    def __init__(self, model: MosesModel, settings: SearchSettings, nbest: NBestList | None, threads: int) -> None:
        self._model, self._groups = model, model.feature_groups
        self._decoder = model.decoder(settings)
        self._glue = model.glue
        self._nbest, self._threads = nbest, threads
        self._decoded = 0
        list(self._decode_batch([]))  # loads the kernels

    def decode(self, lines: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        """For each line, its translation and its n-best entries. Numbering goes on from the last call."""
        step = CANDIDATES_PER_BATCH // (self._nbest.size if self._nbest else 1)
        step = min(step, CHART_LINES) if self._glue else step
        for start in range(0, len(lines), step):
            yield from self._decode_batch(lines[start : start + step])

    def _decode_batch(self, lines: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        sentences = [TOKEN.findall(line) for line in lines]
        longest = MAX_HYPOTHESES // self._decoder.settings.pop_limit
        for number, sentence in enumerate(sentences, self._decoded + 1):
            if len(sentence) > longest:
                raise IndicMTError(f"Line {number} has more than {longest:,} words. Split it, or lower the pop limit.")
        target = self._model.target_words()
        decoder, batch = self._model.prepare(self._decoder, sentences, target)
        k, distinct = (self._nbest.size, self._nbest.distinct) if self._nbest else (1, False)
        found = decoder.search(batch, k=k, distinct=distinct, jobs=self._threads)
        spelt = target.spell(found.words.words.tolist())
        words = [spelt[start:end] for start, end in pairwise(found.words.offsets.tolist())]
        entries = self._entries(found, words) if self._nbest else []
        self._decoded += len(lines)
        for first, end in pairwise(found.first.tolist()):
            yield "".join(f"{word} " for word in words[first]), entries[first:end]

    def _entries(self, found: Translations, words: list[list[str]]) -> list[str]:
        features, scores = self._model.in_moses(found)
        rows = zip(owners(found.first).tolist(), words, features.tolist(), scores.tolist(), strict=True)
        return [
            nbest_line(self._decoded + line, text, values, self._groups, score) for line, text, values, score in rows
        ]
