"""All that translating needs, and its files."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from indicmt.engine.lm.automaton import LanguageModel
from indicmt.engine.rules.table import PhraseTable
from indicmt.engine.search.decoder import Decoder
from indicmt.engine.search.settings import SearchSettings
from indicmt.engine.storage import load_arrays, save_arrays
from indicmt.errors import IndicMTError
from indicmt.pipeline.side import PARSER, Side
from indicmt.pipeline.storage import read_json, write_json

if TYPE_CHECKING:
    from indicmt.pipeline.preorderer import Preorderer


@dataclass(frozen=True)
class Model:
    source: Side
    target: Side
    decoder: Decoder
    features: dict[str, list[int]]  # each named feature's places in the feature vector
    preorderer: "Preorderer | None" = None

    @staticmethod
    def load(source: Path, target: Path, lm: Path, search: Path) -> "Model":
        """From its four folders. They are apart so that pairs can share the first three."""
        return Model(Side.load(source), Side.load(target), *load_decoder(lm, search), load_preorderer(source))


def load_preorderer(source: Path) -> "Preorderer | None":
    """That of a source folder with a parser in it."""
    if not (source / PARSER).exists():
        return None
    from indicmt.pipeline.preorderer import Preorderer  # late: other models start sooner without it

    return Preorderer.load(source)


def save_language_model(folder: Path, model: LanguageModel) -> None:
    folder.mkdir()
    save_arrays(folder, "lm", model)


def load_language_model(folder: Path) -> LanguageModel:
    model = load_arrays(folder, "lm", LanguageModel)
    if not model.is_sound():
        raise IndicMTError(f"The language model in {folder} is damaged. Build the model again.")
    return model


def save_decoder(folder: Path, decoder: Decoder, features: Mapping[str, Sequence[int]]) -> None:
    """All of the decoder but its language model."""
    folder.mkdir()
    for number, table in enumerate(decoder.tables):
        save_arrays(folder, f"table{number}", table)
    description = {"tables": len(decoder.tables), "settings": asdict(decoder.settings)}
    write_json(folder / "search.json", description | {"features": features, "weights": decoder.weights.tolist()})


def load_decoder(lm: Path, search: Path) -> tuple[Decoder, dict[str, list[int]]]:
    saved = read_json(search / "search.json")
    tables = [load_arrays(search, f"table{number}", PhraseTable) for number in range(saved["tables"])]
    weights, settings = np.array(saved["weights"], np.float64), SearchSettings(**saved["settings"])
    return Decoder(tables, load_language_model(lm), weights, settings), saved["features"]
