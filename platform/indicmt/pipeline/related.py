"""How a pair declares help from other languages, and the words for how it is served."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge


@dataclass(frozen=True)
class PivotSettings:
    # The language to go through, if any.
    via: str | None = None
    # Compose the two legs' phrase tables into one, or translate with one leg's model and then with the other's.
    method: Literal["triangulate", "chain"] = "triangulate"
    # Whether triangulation has the pair's own training lines beside it, if there are any. A chain never does.
    direct: bool = True
    # The translations that triangulation keeps of a phrase, in each leg and in the result.
    translations: Annotated[int, Ge(1)] = 20


@dataclass(frozen=True)
class BorrowSettings:
    # Languages that stand in for the source, in their parallel text with the target.
    source: tuple[str, ...] = ()
    # Languages that stand in for the target, in their parallel text with the source.
    target: tuple[str, ...] = ()
    # Languages that stand in for the target, in monolingual text.
    mono: tuple[str, ...] = ()

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys([*self.source, *self.target, *self.mono]))


@dataclass(frozen=True)
class Help:
    """The two sections of a pair's settings that name other languages."""

    pivot: PivotSettings = PivotSettings()
    borrow: BorrowSettings = BorrowSettings()

    def __bool__(self) -> bool:
        return bool(self.pivot.via or self.borrow.languages)

    @property
    def is_chain(self) -> bool:
        return bool(self.pivot.via) and self.pivot.method == "chain"

    def served(self, *, direct: bool) -> str:
        """As in "direct, borrowing from hi". `direct` says that the pair's own lines are trained on."""
        ways = ["direct"] if direct else []
        if self.pivot.via:
            ways.append(f"{'chained' if self.is_chain else 'triangulated'} through {self.pivot.via}")
        if self.borrow.languages:
            ways.append(f"borrowing from {' and '.join(self.borrow.languages)}")
        return ", ".join(ways)
