"""Once a system and seed: the feature weights, and the table as the search sees it under them."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from indicmt.corpus.clean import wording
from indicmt.engine.arrays import Doubles, Ints, owners
from indicmt.engine.rules.pruning import PruneSettings, balanced, fitting
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.features import FEATURES, UNKNOWN_WORDS, initial_weights
from indicmt.engine.search.settings import SearchSettings
from indicmt.engine.sentences import Sentences
from indicmt.engine.tune.bleu import Bleu
from indicmt.engine.tune.tuner import Candidates, TuneSettings, tune
from indicmt.engine.vocabulary import UNKNOWN, Vocabulary
from indicmt.errors import IndicMTError
from indicmt.evaluate.folding import fold
from indicmt.pipeline.model import load_language_model, load_preorderer, save_decoder
from indicmt.pipeline.passage import Passage
from indicmt.pipeline.side import Side
from indicmt.pipeline.stage import Job, Statistics
from indicmt.pipeline.stages.language_model import LM
from indicmt.pipeline.stages.rules import load_table
from indicmt.pipeline.stages.text import SIDE, held_out_lines

SEARCH = "search"  # the subfolder that a model takes
BRACKETS = "()[]{}"
SIZE_MARGIN = 0.01  # the tuned weights store slightly other rules than the first ones would
MAX_TOKENS = 500  # a longer tuning line would outweigh the others and slow every round


def tune_weights(
    job: Job,
    search: SearchSettings,
    settings: TuneSettings,
    prune: PruneSettings,
    seed: int,
    source: Path,
    target: Path,
    lm: Path,
    rules: Path,
) -> Statistics:
    sides = Side.load(source / SIDE), Side.load(target / SIDE)
    inputs, references = _tuning_set(sides, source, target)
    passage = Passage(*sides, inputs, load_preorderer(source / SIDE), job.threads)
    narrow = replace(search, pop_limit=min(search.pop_limit, settings.pop_limit))
    whole, counts = load_table(rules)
    decoder = Decoder([whole], load_language_model(lm / LM), initial_weights(), narrow)
    others = sum(path.stat().st_size for part in (source / SIDE, target / SIDE, lm / LM) for path in part.rglob("*"))
    decoder = _within(decoder, counts, sides, prune.megabytes * 1e6 * (1 - SIZE_MARGIN) - others)
    batch = passage.prepare(decoder)

    # BLEU is taken on the words as the final scores fold them, so that a danda matches a full stop.
    folded = Vocabulary()
    gold = Sentences.from_lists([[folded.add(fold(word)) for word in line] for line in references])
    fold_id: Ints = np.zeros(max(batch.options.words.words.max(), 0) + 1, np.int32)
    written = np.flatnonzero(np.bincount(batch.options.words.words))
    fold_id[written] = [folded.add(fold(word)) for word in passage.target_words.spell(written.tolist())]

    def decode(weights: Doubles) -> Candidates:
        found = replace(decoder, weights=weights).search(batch, k=settings.kbest, lines=passage.lines, jobs=job.threads)
        words = found.words._replace(words=fold_id[found.words.words])
        return Candidates(owners(found.first), found.features.astype(np.float32), words)

    tunable = np.arange(len(decoder.weights)) != UNKNOWN_WORDS
    result = tune(decode, Bleu([gold]), decoder.weights, tunable, settings, seed, job.threads, job.progress)
    save_decoder(job.out / SEARCH, replace(decoder, weights=result.weights, settings=search).pruned(), FEATURES)
    return {"lines": len(inputs), "rounds": [round(score, 2) for score in result.scores]}


def _within(decoder: Decoder, counts: Ints, sides: tuple[Side, Side], budget: float) -> Decoder:
    """Without the rules that would drop or invent a bracket, and with a table that can be stored in `budget` bytes."""
    (table,) = decoder.tables
    source, target = (side.vocabulary.ids for side in sides)
    sound = balanced(table, [(source.get(mark, UNKNOWN), target.get(mark, UNKNOWN)) for mark in BRACKETS])
    kept = sound & fitting(table, counts, sound & decoder.visible_rules(0), budget)
    return replace(decoder, tables=[table.take(np.flatnonzero(kept))])


def _tuning_set(sides: tuple[Side, Side], source: Path, target: Path) -> tuple[list[str], list[list[str]]]:
    """The source lines, and their references in the model's words."""
    tested = [
        {wording(side.steps.tokenize(line)) for line in held_out_lines(text, "test")}
        for side, text in zip(sides, (source, target), strict=True)
    ]
    inputs, references = [], []
    for lines in zip(held_out_lines(source, "tune"), held_out_lines(target, "tune"), strict=True):
        tokens = [side.steps.tokenize(line) for side, line in zip(sides, lines, strict=True)]
        if all(
            0 < len(side) <= MAX_TOKENS and wording(side) not in test for side, test in zip(tokens, tested, strict=True)
        ):
            inputs.append(lines[0])
            references.append(list(map(sides[1].word, tokens[1])))
    if not inputs:
        raise IndicMTError(
            f"No line is left to tune on: each is empty on a side, longer than {MAX_TOKENS} tokens, or also in the "
            "test set. Give other lines with --tune."
        )
    return inputs, references
