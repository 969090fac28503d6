"""A trained system, as Moses's decoder and its tuning script run it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from indicmt.engine.search.settings import SearchSettings
from indicmt.engine.tune.tuner import TuneSettings
from indicmt.moses.installed.programs import DECODER, TUNER
from indicmt.moses.installed.recipe import GLUE, REORDERING, Recipe, Step, Weights
from indicmt.moses.installed.scratch import Scratch
from indicmt.moses.installed.tables import LABEL, rules_for

Line = Sequence[str]  # escaped tokens, with bars between their factors
STANDARD_ROUNDS = 25
STANDARD_SEED = 1  # stands for the seeds of --predictable-seeds
_SCORES = re.compile(r"(\w+)=((?: +[-+.\de]+(?!\S))+)")


class Candidate(NamedTuple):
    words: list[str]
    features: dict[str, list[float]]
    score: float
    links: list[tuple[int, int]]  # (place in `words`, place in the source), ascending


@dataclass(frozen=True)
class System:
    recipe: Recipe
    search: SearchSettings
    weights: Weights
    tables: Path
    language_models: Sequence[Path]

    def decode(
        self, folder: Scratch, lines: Sequence[Line], k: int, threads: int
    ) -> tuple[list[list[Candidate]], set[str]]:
        """Up to k different translations of each line, and the words that have a rule of their own."""
        ruled = self._lay_out(folder, lines)
        command = [folder / DECODER, "-f", "moses.ini", "-threads", threads, "-v", 0, "-print-alignment-info-in-n-best"]
        folder.run("moses", [*command, "-n-best-list", "n-best", k, *["distinct"] * (k > 1)], ["n-best"], "input")
        lists: list[list[Candidate]] = [[] for _ in lines]
        for entry in (folder / "n-best").read_bytes().decode().split("\n")[:-1]:
            number, words, features, score, links = entry.split("|||")
            pairs = [tuple(map(int, link.split("-"))) for link in links.split()]
            start = int(self.recipe.hierarchical)  # the chart counts <s>
            written = [word for word in words.split(" ") if word]
            placed = sorted((t - start, s - start) for s, t in pairs if start <= t < len(written) + start)
            lists[int(number)].append(Candidate(written, _scores(features), float(score), placed))
        if not all(lists):
            raise folder.failure("moses", f"decoder translated only {sum(map(bool, lists))} of {len(lines)} sentences")
        return lists, ruled

    def tune(
        self,
        folder: Scratch,
        lines: Sequence[Line],
        references: Sequence[Line],
        settings: TuneSettings,
        seed: int,
        threads: int,
    ) -> tuple[Weights, list[float]]:
        """The weights, and each round's BLEU on its n-best lists."""
        self._lay_out(folder, lines)
        texts = [folder / "input", folder.write("reference", map(" ".join, references))]
        command: list[object] = [folder / TUNER, *texts, folder / DECODER, folder / "moses.ini"]
        command += ["--mertdir", folder / "bin", "--threads", threads, "--no-filter-phrase-table"]
        command += ["--decoder-flags", f"-threads {threads} -v 0 -cube-pruning-pop-limit {settings.pop_limit}"]
        command += ["--nbest", settings.kbest, "--maximum-iterations", settings.max_rounds]
        if settings.method == "mira":
            command += ["--batch-mira"]
        else:
            command += ["--random-restarts", settings.mert.restarts]
            command += ["--number-of-random-directions", settings.mert.random_directions]
        # Weights that have not converged, and were never decoded with, can double the output's length.
        if settings.method == "mira" or settings.max_rounds < STANDARD_ROUNDS:
            command += ["--return-best-dev"]
        seeding = "--batch-mira-args" if settings.method == "mira" else "--mertmertargs"
        command += ["--predictable-seeds"] if seed == STANDARD_SEED else [seeding, f"-r {seed + 1}"]
        folder.run("mert-moses", command, ["mert-work/moses.ini"])
        rounds = range(1, len(list((folder / "mert-work").glob("run*.scores.dat"))) + 1)
        logs = [(folder / f"mert-work/run{number}.mert.log").read_text(errors="replace") for number in rounds]
        folder.write("optimiser.log", logs)
        tuned = _scores((folder / "mert-work/moses.ini").read_text().partition("[weight]")[2])
        bleu = [re.findall(r"(?:Best point: .* =>|BLEU =) ([-.\de]+)", log) for log in logs]
        return {**self.weights, **tuned}, [round(100 * max(map(float, own)), 2) for own in bleu if own]

    def _lay_out(self, folder: Scratch, lines: Sequence[Line]) -> set[str]:
        """Write the input, the tables cut down to it, and their moses.ini. Returns the words that have a rule."""
        recipe = self.recipe
        folder.write("input", map(" ".join, lines))
        (folder / "tables").mkdir()
        factored = [[token.encode().split(b"|") for token in line] for line in lines]
        steps = {table.file: table.step for table in recipe.tables("T")}
        longest = max(route.max_phrase_length for route in recipe.routes)
        ruled = set()
        for file, step in (steps | ({REORDERING: Step()} if recipe.reordering_type else {})).items():
            seen = [[b"|".join(token[factor] for factor in step.reads) for token in line] for line in factored]
            with (folder / f"tables/{file.removesuffix('.gz')}").open("wb") as sink:
                for source, rules in rules_for(self.tables / file, seen, longest):
                    sink.writelines(rules)
                    if file == next(iter(steps)) and b" " not in (word := source.removesuffix(LABEL)):
                        ruled.add(word.decode())
        for file in [table.file for table in recipe.tables("G")] + [GLUE] * recipe.hierarchical:
            folder.link(f"tables/{file}", self.tables / file)
        models = [folder.link(f"lm{number}", path) for number, path in enumerate(self.language_models)]
        ini = "\n".join(recipe.ini(self.search, self.weights, str(folder / "tables"), models))
        for file in (*steps, REORDERING):
            ini = ini.replace(file, file.removesuffix(".gz"))
        folder.write("moses.ini", [ini])
        return ruled


def _scores(text: str) -> dict[str, list[float]]:
    return {name: list(map(float, values.split())) for name, values in _SCORES.findall(text)}
