"""The pair registry: the built-in pairs/ and configs/, with the workspace's own laid over them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indicmt.errors import IndicMTError, unknown_name
from indicmt.pipeline.engines import check_engine, with_moses_defaults
from indicmt.pipeline.languages import Language, Pair, Spellings
from indicmt.pipeline.validation import validate
from indicmt.yaml_files import overlay, parse_yaml, read_mapping

if TYPE_CHECKING:
    from indicmt.pipeline.related import Help
    from indicmt.pipeline.settings import Settings

DEFAULT = "default"  # stands for the system that suits a pair
ANY_FAMILY = "any"
BUILT_IN = {folder: Path(str(files(f"indicmt.{folder}"))) for folder in ("pairs", "configs")}


@dataclass(frozen=True)
class System:
    """A named recipe: configs/NAME.yaml."""

    description: str = ""
    extends: str | None = None  # the system whose settings this one starts from
    settings: dict[str, Any] | None = None


@dataclass(frozen=True)
class PairConfig:
    """What one pair has of its own: pairs/PAIR.yaml."""

    description: str = ""
    system: str | None = None  # its default, in place of that of its families
    settings: dict[str, Any] | None = None  # laid over those of every system


class Registry:
    """Languages, pairs and systems. Files are read when first needed, so that naming a pair costs little."""

    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace

    @cached_property
    def languages(self) -> dict[str, Language]:
        """By code."""
        built_in, *own = self._files("pairs")["languages"]
        languages = {code: Language(code, **_with_tuples(row)) for code, row in read_mapping(built_in).items()}
        for path in own:
            for code, row in _read(dict[str, dict[str, Any]], path).items():
                known = vars(languages[code]) if code in languages else {}
                languages[code] = validate(Language, known | row | {"code": code}, f"{path}, language {code}")
        return languages

    def language(self, name: str) -> Language:
        """The language with this code, alias or name."""
        return self._spellings.language(name)

    def find_language(self, name: str) -> Language | None:
        """As `language`, for a name that need not be one, such as a file's suffix."""
        return self._spellings.find(name)

    def pair(self, name: str) -> Pair:
        """The pair SOURCE-TARGET, each side spelt in any way that `language` takes."""
        return self._spellings.pair(name)

    @cached_property
    def systems(self) -> dict[str, System]:
        """By name."""
        return {name: validate(System, _merged(System, paths), name) for name, paths in self._system_files.items()}

    @cached_property
    def pairs(self) -> dict[str, PairConfig]:
        """The pairs that have a file, by name. Any two languages make a pair without one."""
        return {
            name: validate(PairConfig, _merged(PairConfig, paths), name) for name, paths in self._pair_files.items()
        }

    def system_name(self, pair: Pair, system: str = DEFAULT) -> str:
        """`system`, checked, or the one that `default` stands for."""
        if system != DEFAULT:
            return self._checked_system(system)
        for path in reversed(self._pair_files.get(pair.name, [])):
            if own := _read(PairConfig, path).get("system"):
                return self._checked_system(own, f"{path}: system: ")
        fits = [(s, t) for s in (pair.source.family, ANY_FAMILY) for t in (pair.target.family, ANY_FAMILY)]
        return next(self._family_systems[fit] for fit in fits if fit in self._family_systems)

    def settings(
        self, pair: Pair, system: str = DEFAULT, overrides: Mapping[str, object] = {}, origin: str = "--set"
    ) -> "Settings":
        """The components' defaults under the system's settings, the pair's and the `overrides` from `origin`."""
        from indicmt.pipeline.settings import Settings  # late: the components import Numba

        data: dict[str, Any] = {}
        for path in self.layers(pair, system):
            data = overlay(data, read_mapping(path).get("settings") or {})
            validate(Settings, data, f"{path}, settings")  # at every layer, to blame the right file
        settings = validate(Settings, data := overlay(data, overrides), origin)
        if settings.engine == "moses":
            settings = validate(Settings, with_moses_defaults(data), origin)
        check_engine(settings, data)
        return settings

    def help(self, pair: Pair, system: str = DEFAULT, overrides: Mapping[str, object] = {}) -> "Help":
        """The sections of `settings` that name other languages. Quick, so that it can be asked of every pair."""
        from indicmt.pipeline.related import Help  # late: translating does without it

        data = self.unchecked(pair, system, overrides)
        declared = {section: data[section] for section in vars(Help()) if section in data}
        return validate(Help, declared, f"The settings of {pair.name}") if declared else Help()

    def unchecked(self, pair: Pair, system: str, overrides: Mapping[str, object]) -> dict[str, Any]:
        """What the files and `overrides` say, by section."""
        layers = [*(read_mapping(path).get("settings") or {} for path in self.layers(pair, system)), overrides]
        return reduce(overlay, layers, {})

    def layers(self, pair: Pair, system: str = DEFAULT) -> list[Path]:
        """The files that give a pair its settings under a system, the weakest first."""
        lineage = [self.system_name(pair, system)]
        while parent := _merged(System, self._system_files[lineage[-1]]).get("extends"):
            where = f"{self._system_files[lineage[-1]][-1]}: extends: "
            parent = self.system_name(pair) if parent == DEFAULT else self._checked_system(parent, where)
            if parent in lineage:
                raise IndicMTError(f"{where}{' extends '.join([*lineage, parent])}. Break the circle.")
            lineage.append(parent)
        own = self._pair_files.get(pair.name, [])
        for path in own:
            _read(PairConfig, path)  # for its errors
        return [path for name in reversed(lineage) for path in self._system_files[name]] + own

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self.languages)

    @cached_property
    def _system_files(self) -> dict[str, list[Path]]:
        found = self._files("configs")
        if DEFAULT in found:
            raise IndicMTError(f"{found[DEFAULT][0]}: the name '{DEFAULT}' is taken. Rename the file.")
        return found

    @cached_property
    def _pair_files(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for stem, paths in self._files("pairs").items():
            if stem not in ("languages", "families"):
                try:
                    found.setdefault(self.pair(stem).name, []).extend(paths)
                except IndicMTError as error:
                    raise IndicMTError(f"{paths[-1]} is not named for a pair: {error}") from None
        return found

    @cached_property
    def _family_systems(self) -> dict[tuple[str, str], str]:
        families = {ANY_FAMILY} | {language.family for language in self.languages.values()}
        systems = {}
        for path in self._files("pairs")["families"]:
            for source, row in _read(dict[str, dict[str, str]], path).items():
                for target, system in row.items():
                    where = f"{path}: {source}.{target}: "
                    if unknown := {source, target} - families:
                        raise IndicMTError(f"{where}{unknown_name('family', min(unknown), sorted(families))}")
                    systems[source, target] = self._checked_system(system, where)
        return systems

    def _checked_system(self, name: str, where: str = "") -> str:
        if name not in self._system_files:
            remedy = f"The systems are: {', '.join(self._system_files)}."
            raise IndicMTError(f"{where}{unknown_name('system', name, [*self._system_files, DEFAULT], remedy)}")
        return name

    def _files(self, folder: str) -> dict[str, list[Path]]:
        """The YAML files of pairs/ or configs/ by stem: the built-in one, then the workspace's."""
        built_in, own = BUILT_IN[folder], self.workspace / folder
        found: dict[str, list[Path]] = {}
        for place in [built_in] if own.resolve() == built_in.resolve() else [built_in, own]:
            for path in sorted([*place.glob("[!.]*.yaml"), *place.glob("[!.]*.yml")]):
                found.setdefault(path.stem, []).append(path)
        return found


def parse_overrides(assignments: Iterable[str]) -> dict[str, object]:
    """The `KEY=VALUE` arguments of `--set`, with values read as YAML. The last for a key wins."""
    overrides = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not (key and equals and value):
            raise IndicMTError(f"--set {assignment}: expected KEY=VALUE, as in lm.order=4.")
        overrides[key] = parse_yaml(value, f"--set {assignment}")
    return overrides


def _read(kind: type, path: Path) -> dict[str, Any]:
    """A file's mapping, checked to be a `kind`.

    The built-in files are checked by the tests instead, which spares most translations the import of pydantic.
    """
    data = read_mapping(path)
    if data and path.parent not in BUILT_IN.values():
        validate(kind, data, path)
    return data


def _merged(kind: type, paths: list[Path]) -> dict[str, Any]:
    """Files of one name laid over each other."""
    return reduce(overlay, (_read(kind, path) for path in paths), {})


def _with_tuples(row: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}
