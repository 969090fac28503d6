"""From the paths that a user gives to sets of line-aligned files."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from indicmt.errors import IndicMTError

# `devtest` is neither trained, tuned nor tested on, but its lines are kept out of training.
Role = Literal["train", "tune", "devtest", "test", "mono", "lexicon"]
CodeOf = Callable[[str], str | None]  # a file's suffix -> its language's code

# The names that a corpus folder's files may have, the preferred first.
STEMS: dict[Role, tuple[str, ...]] = {
    "train": ("train",),
    "tune": ("tune", "dev", "valid"),
    "devtest": ("devtest",),
    "test": ("test",),
    "mono": ("mono", "train"),
    "lexicon": ("lexicon", "train"),
}
HELD_OUT_STEM = re.compile(r"(?<![a-z])(tune|dev|valid|devtest|test)(?![a-z])")
FURTHER_STEM = re.compile(r"(train)[-_].+|(lexicon|mono)(?:[-_].+)?")
RECEIPT = ".fetched.json"  # marks a folder from the catalogue, and tells whether it is still as fetched
SAMPLE = Path(__file__).parent / "sample"


@dataclass(frozen=True)
class Part:
    """Files whose lines match one for one."""

    role: Role
    files: dict[str, Path]  # by language code

    def __post_init__(self) -> None:
        for path in self.files.values() if self.role in ("train", "tune", "mono", "lexicon") else ():
            if "test" in HELD_OUT_STEM.findall(path.stem) and path.with_name(RECEIPT).exists():
                raise IndicMTError(
                    f"{path} is a published test set, so nothing may learn from it. Give it with --test."
                )


class Locator:
    """Finds the files `STEM.LANGUAGE` of a folder or prefix, whatever their letter case or spelling of the language."""

    def __init__(self, code_of: CodeOf) -> None:
        self._code_of = code_of

    def languages(self, path: Path) -> list[str]:
        """Those in which a corpus has training text."""
        return sorted(self._training_set(path, self._sets(path), []))

    def unrecognised(self, path: Path) -> list[Path]:
        """The files beside a corpus's training text that have its stem, and no language's suffix."""
        known = next(iter(self._training_set(path, self._sets(path), []).values()))
        return [
            file
            for file in sorted(known.parent.iterdir())
            if file.stem == known.stem and not self._code_of(file.suffix[1:])
        ]

    def corpus(self, path: Path, languages: Sequence[str]) -> list[Part]:
        """Training text, and whichever held-out sets a folder has."""
        sets = self._sets(path)
        parts = [Part("train", _pick(path, self._training_set(path, sets, languages), languages))]
        for role in ("tune", "devtest", "test") if path.is_dir() else ():
            named = [sets[stem] for stem in STEMS[role] if stem in sets]
            found = [files for files in named if files.keys() & set(languages)] or named  # if only in others, say so
            for spare, files in enumerate(found):
                if not (spare or role == "devtest"):
                    parts.append(Part(role, _pick(path, files, languages)))
                elif files.keys() >= set(languages):
                    parts.append(Part("devtest", _pick(path, files, languages)))
        return parts

    def training(self, path: Path, languages: Sequence[str]) -> Part | None:
        """A corpus's training text, if it has all these languages."""
        files = self._training_set(path, self._sets(path), languages)
        return Part("train", _pick(path, files, languages)) if files.keys() >= set(languages) else None

    def further(self, path: Path) -> list[tuple[str, dict[str, Path]]]:
        """The role and files of each set to learn from that a folder has beside its `train`."""
        sets = self._sets(path) if path.is_dir() else {}
        return [
            (match[1] or match[2], files)
            for stem, files in sets.items()
            if "train" in sets and (match := FURTHER_STEM.fullmatch(stem)) and not HELD_OUT_STEM.search(stem)
        ]

    def offers(self, path: Path, languages: Sequence[str]) -> bool:
        """Whether some set of a folder or prefix has all these languages."""
        return any(files.keys() >= set(languages) for files in self._sets(path).values())

    def single(self, path: Path, role: Role, languages: Sequence[str]) -> Part:
        """The one set that `path` offers for a role."""
        if role == "mono" and path.is_file():
            (language,) = languages
            if self._code_of(path.suffix[1:]) not in (None, language):
                raise IndicMTError(f"{path} is not in {language}. Monolingual text is of the target language.")
            return Part(role, {language: path})
        sets = self._sets(path)
        for stem in STEMS[role]:
            if stem in sets:
                return Part(role, _pick(path, sets[stem], languages))
        if path.is_dir() and role in ("mono", "lexicon"):
            sets = _trainable(path, sets)
        return Part(role, _pick(path, _only(path, sets, languages), languages))

    def _training_set(self, path: Path, sets: dict[str, dict[str, Path]], languages: Sequence[str]) -> dict[str, Path]:
        return sets.get("train") or _only(path, _trainable(path, sets) if path.is_dir() else sets, languages)

    def _sets(self, path: Path) -> dict[str, dict[str, Path]]:
        """Stem -> language -> file, for all of a folder, or for one prefix. One of a prefix's files stands for it."""
        prefix = path.with_suffix("") if path.is_file() and self._code_of(path.suffix[1:]) else path
        folder = path if path.is_dir() else path.parent
        sets: dict[str, dict[str, Path]] = {}
        for file in sorted(folder.glob("[!.]*.*")):
            stem, code = file.stem.casefold(), self._code_of(file.suffix[1:])
            if code and file.is_file() and (path.is_dir() or stem == prefix.name.casefold().removesuffix(".")):
                twin = sets.setdefault(stem, {}).setdefault(code, file)
                if twin != file:
                    raise IndicMTError(f"{twin} and {file} are both the {code} side of one set. Remove one.")
        if not sets:
            problem = "holds no line-aligned text" if path.exists() else "does not exist"
            raise IndicMTError(
                f"{path} {problem}. Give a folder with files such as train.en and train.bho, "
                "or the prefix that such files share."
            )
        return sets


def distinct(parts: Iterable[Part]) -> list[Part]:
    """Each once, however its files are named."""
    return list({(part.role, *map(Path.resolve, part.files.values())): part for part in parts}.values())


def _trainable(folder: Path, sets: dict[str, dict[str, Path]]) -> dict[str, dict[str, Path]]:
    """Without the sets whose names say that they are for evaluation."""
    trainable = {stem: files for stem, files in sets.items() if not HELD_OUT_STEM.search(stem)}
    if not trainable:
        raise IndicMTError(f"{folder} holds only held-out sets ({', '.join(sets)}). Add train.LANGUAGE files.")
    return trainable


def _only(path: Path, sets: dict[str, dict[str, Path]], languages: Sequence[str]) -> dict[str, Path]:
    fitting = [files for files in sets.values() if files.keys() >= set(languages)]
    if len(fitting) > 1:
        prefixes = [str(next(iter(files.values())).with_suffix("")) for files in fitting]
        raise IndicMTError(f"{path} holds several sets. Give one of these prefixes: {', '.join(prefixes)}.")
    return fitting[0] if fitting else max(sets.values(), key=lambda files: len(files.keys() & set(languages)))


def _pick(path: Path, files: dict[str, Path], languages: Sequence[str]) -> dict[str, Path]:
    for language in languages:
        if language not in files:
            missing = next(iter(files.values())).with_suffix(f".{language}")
            raise IndicMTError(f"There is no {missing}: that set of {path} is only in {', '.join(files)}.")
    return {language: files[language] for language in languages}


def licences(part: Part) -> list[str]:
    """What the `Licence:` lines of the SOURCE*.md files beside a part say."""
    notes = sorted(next(iter(part.files.values())).parent.glob("SOURCE*.md"))
    text = "\n".join(note.read_text("utf-8", errors="replace") for note in notes)
    return [licence.strip() for licence in re.findall(r"Licen[cs]e\W*:\**(.+)", text)]
