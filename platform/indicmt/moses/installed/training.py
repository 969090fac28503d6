"""The command lines of Moses's standard recipe."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from indicmt.engine.align.aligner import AlignSettings
from indicmt.engine.rules.phrases import RuleSettings
from indicmt.moses.installed.programs import TRAINER
from indicmt.moses.installed.recipe import GLUE, REORDERING, Recipe
from indicmt.moses.installed.scratch import Scratch

LANGUAGE_MODEL = "lm.bin"
SIDES = ("first", "second")  # what the files call the two languages, whichever is the source
ALIGNMENTS = [f"giza.{name}/{name}.A3.final.gz" for name in ("first-second", "second-first")]


def estimate_language_model(folder: Scratch, lines: Iterable[str], order: int) -> int:
    """Makes LANGUAGE_MODEL, and returns the number of its n-grams."""
    size = folder.write("text", lines).stat().st_size
    memory = f"{min(1024, 100 + size // 100_000)}M"
    # Small text has too few rare n-grams to estimate discounts from. Other text is not affected by the fallback.
    options = ["-o", order, "-S", memory, "-T", folder.path, "--discount_fallback", "--arpa", "lm.arpa"]
    folder.run("lmplz", [folder / "bin/lmplz", *options], ["lm.arpa"], "text")
    folder.run("build_binary", [folder / "bin/build_binary", "lm.arpa", LANGUAGE_MODEL], [LANGUAGE_MODEL])
    with (folder / "lm.arpa").open("rb") as arpa:
        return sum(map(int, re.findall(rb"^ngram \d+=(\d+)$", arpa.read(1000), re.MULTILINE)))


def align(folder: Scratch, settings: AlignSettings, threads: int) -> None:
    """From text.first and text.second to ALIGNMENTS. MGIZA gets one thread a direction, as more would vary it."""
    rounds = f"m1={settings.model1_iterations},mh={settings.hmm_iterations}"
    options = ["-last-step", 2, "-mgiza", "-mgiza-cpus", 1, "-giza-option", rounds]
    folder.run("mgiza", [*_trainer(folder, SIDES, threads), *options], ALIGNMENTS)


def train_tables(
    folder: Scratch, sides: Sequence[str], recipe: Recipe, rules: RuleSettings, symmetrization: str, threads: int
) -> dict[str, Path]:
    """From text.SIDE and ALIGNMENTS, with the source first in `sides`. Returns the files by the recipe's names."""
    translations, generations = recipe.tables("T"), recipe.tables("G")
    made = {table.file: table.file for table in (*translations, *generations)}
    lengths = [rules.max_span] if recipe.hierarchical else [table.route.max_phrase_length for table in translations]
    options: list[object] = ["-first-step", 3, "-last-step", 8, "-alignment", symmetrization]
    options += ["-sort-buffer-size", "1G", "-force-factored-filenames"]
    options += ["-max-phrase-length", ",".join(map(str, lengths))]
    options += ["-translation-factors", "+".join(table.step.factors for table in translations)]
    if generations:
        options += ["-generation-factors", "+".join(table.step.factors for table in generations)]
    if rules.smoothing == "kneser-ney":
        options += ["-score-options", "--KneserNey"]
    if recipe.reordering_type:
        options += ["-reordering", recipe.reordering, "-reordering-factors", "0-0"]
        made[REORDERING] = f"reordering-table.0-0.{recipe.reordering_type}.gz"
    if recipe.hierarchical:
        limits = f"--MaxNonTerm {rules.max_gaps} --MaxSymbolsSource {rules.max_symbols} --MinHoleSource {rules.min_gap}"
        options += ["-hierarchical", "-glue-grammar", "-extract-options", limits]
        made[GLUE] = GLUE
    folder.run("train-model", [*_trainer(folder, sides, threads), *options], [f"model/{n}" for n in made.values()])
    return {name: folder / f"model/{file}" for name, file in made.items()}


def _trainer(folder: Scratch, sides: Sequence[str], threads: int) -> list[object]:
    places = ["-root-dir", folder.path, "-corpus", folder / "text", "-external-bin-dir", folder / "mgiza"]
    return [
        folder / TRAINER,
        *places,
        "-f",
        sides[0],
        "-e",
        sides[1],
        "-cores",
        threads,
        *["-parallel"] * (threads > 1),
    ]
