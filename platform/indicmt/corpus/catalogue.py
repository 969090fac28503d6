"""What the catalogue says of a public corpus, and which of its files make a corpus folder."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Ge

BUILT_IN = Path(__file__).parent / "data"

Use = Literal["training", "tuning", "test", "monolingual", "lexicon"]
# `Locator` keeps every stem that holds the word `tune` or `test` out of training.
STEMS: dict[Use, str] = {
    "training": "train",
    "tuning": "tune",
    "test": "test",
    "monolingual": "mono",
    "lexicon": "lexicon",
}
NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")  # safe in a file's name on every system


@dataclass(frozen=True)
class File:
    """One language's text in a published file. Files that agree in role, set and language are joined in order."""

    path: str  # below the corpus's address
    sha256: str
    language: str
    role: Use
    set: str = ""  # tells apart the sets of one role that are not aligned with each other
    member: str = ""  # the text's name within the file, if that is a ZIP archive
    column: Annotated[int, Ge(1)] | None = None  # of tab-separated lines, counted from 1
    # vertical: a token begins each line, and a blank line ends a sentence.
    # dictionary: lines of `headword: translation translation`, which give two columns.
    layout: Literal["lines", "vertical", "dictionary"] = "lines"

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9a-fA-F]{64}", self.sha256):
            raise ValueError(f"sha256 should be 64 hexadecimal digits, not '{self.sha256}'")
        if self.set and not NAME.fullmatch(self.set):
            raise ValueError(f"set should be of small letters, digits and hyphens, not '{self.set}'")

    @property
    def stem(self) -> str:
        """Of the file that it becomes in a corpus folder."""
        return f"{STEMS[self.role]}-{self.set}" if self.set else STEMS[self.role]


@dataclass(frozen=True)
class Corpus:
    description: str
    licence: str
    non_commercial: bool
    credit: str
    address: str  # of the folder that holds the files, at a fixed version
    files: tuple[File, ...]

    def __post_init__(self) -> None:
        if not is_address(self.address):
            raise ValueError(f"address should begin with https:// or http://, not '{self.address}'")
        if not self.files:
            raise ValueError("files should list at least one file")

    def address_of(self, file: File) -> str:
        return f"{self.address.rstrip('/')}/{file.path}"

    def files_for(self, source: str, target: str, name: str = "") -> tuple[File, ...]:
        """The sets that serve a pair, joined as one set of that name for each role."""
        offered = {(file.stem, file.language) for file in self.files}

        def serves(file: File) -> bool:
            needed = {target} if file.role == "monolingual" else {source, target}
            return file.language in needed and all((file.stem, language) in offered for language in needed)

        return tuple(replace(file, set=name) for file in self.files if serves(file))


@dataclass(frozen=True)
class Recipe:
    """Corpora joined for one pair."""

    description: str
    pair: str
    corpora: tuple[str, ...]
    tune_lines: Annotated[int, Ge(1)] | None = None  # taken evenly from the tuning text; the rest becomes `devtest`
    # Text to learn from that stays in sets of its own: by corpus, the target language or relatives of it to take.
    further: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.corpora or len(set(self.corpora)) < len(self.corpora):
            raise ValueError("corpora should name at least one corpus, and each once")


@dataclass(frozen=True)
class Entry:
    """What one name fetches: a whole corpus, or a recipe's choice of files."""

    description: str
    corpora: dict[str, Corpus]  # by name, with only the files that are used
    pair: str | None = None  # a recipe's
    tune_lines: int | None = None

    @property
    def non_commercial(self) -> bool:
        return any(corpus.non_commercial for corpus in self.corpora.values())

    @property
    def files(self) -> list[File]:
        return [file for corpus in self.corpora.values() for file in corpus.files]


def is_address(text: str) -> bool:
    return re.match(r"https?://[^/\s]", text) is not None
