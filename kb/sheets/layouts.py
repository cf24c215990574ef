"""Which of a file's columns hold which of our fields."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from kb.errors import UserError
from kb.text import excerpt


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Columns are named as `name_of` spells them."""

    system: str | None = None  # the program that exports it; None for our own
    signs: Sequence[str]  # the columns that it must have, and is known by
    columns: Mapping[str, Sequence[str]]  # for each field. The first that is filled counts
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)  # every one of these counts
    is_mapped: bool = False

    @classmethod
    def own(cls, required: Sequence[str], optional: Sequence[str]) -> Self:
        return cls(signs=required, columns={e: [name_of(e)] for e in (*required, *optional)})

    @property
    def is_foreign(self) -> bool:
        """Its file was not written for us, so nobody can be asked to correct an odd cell."""
        return self.is_mapped or self.system is not None

    def known(self, names: Sequence[str]) -> list[str]:
        read = {name for each in (*self.columns.values(), *self.lists.values()) for name in each}
        return [name for name in names if name in read]

    def unnumbered(self, names: Sequence[str]) -> list[str]:
        """A spreadsheet's table makes repeated headers unique: Comment, Comment2 or Comment.1."""
        repeatable = {name for each in self.lists.values() for name in each}
        stems = (re.sub(r"[ .]?\(?\d+\)?$", "", name) for name in names)
        return [e if e in repeatable else name for name, e in zip(names, stems, strict=True)]

    def mapped(self, chosen: Mapping[str, str]) -> Self:
        """With the operator's own choice of column for some fields. A blank one is not read."""
        columns = {each: [name_of(name)] if name else [] for each, name in chosen.items()}
        signs = [each for each in self.signs if self.system or each not in chosen]
        return replace(
            self,
            signs=[*signs, *(name for each in columns.values() for name in each)],
            columns={**self.columns, **columns},
            is_mapped=bool(chosen),
        )


@dataclass(frozen=True)
class Header:
    line: int
    cells: Sequence[str]  # as written
    layout: Layout
    names: list[str]
    missing: list[str]
    fit: tuple[int, ...]


@dataclass(frozen=True)
class Layouts:
    """All that a file may be."""

    own: Layout
    exports: Sequence[Layout] = ()
    likely: Mapping[str, Sequence[str]] = field(default_factory=dict)  # columns to suggest

    def mapped(self, chosen: Mapping[str, str]) -> Self:
        exports = [each.mapped(chosen) for each in self.exports]
        return replace(self, own=self.own.mapped(chosen), exports=exports)

    def header(self, line: int, cells: Sequence[str]) -> Header:
        """Under the layout that fits best. A file with our own columns is no export."""
        names = [name_of(cell) for cell in cells]
        whole = [each for each in self.exports if set(each.signs) <= set(names)]
        is_ours = set(self.own.signs) <= set(names) and not self.own.is_mapped
        layout = max(
            [] if is_ours else whole, key=lambda each: len(each.known(names)), default=self.own
        )
        names = layout.unnumbered(names)
        missing = [name for name in layout.signs if name not in names]
        looks_like_one = len(layout.known(names)) + len(self._guesses(names))
        return Header(line, cells, layout, names, missing, (not missing, looks_like_one))

    def check(self, header: Header, place: str) -> None:
        if header.missing:
            absent = " or ".join(map(repr, header.missing))
            raise UserError(f"{place}: there is no column named {absent}. {self._remedy(header)}")
        single = {name for each in header.layout.columns.values() for name in each}
        for name in header.names if header.layout.system is None else ():
            if name in single and header.names.count(name) > 1:
                raise UserError(f"{place}: two columns are named {name!r}. Rename or delete one.")

    def _guesses(self, names: Sequence[str]) -> dict[str, int]:
        """The place of a likely column, for each field."""
        found = {each: [n for n in likely if n in names] for each, likely in self.likely.items()}
        return {each: names.index(there[0]) for each, there in found.items() if there}

    def _remedy(self, header: Header) -> str:
        guesses = {
            each: excerpt(header.cells[place], 60)
            for each, place in self._guesses(header.names).items()
            if not set(self.own.columns.get(each, ())) & set(header.names)
        }
        wanted = {each: "COLUMN" for each in header.missing if each in self.own.columns} | guesses
        options = [f"--map {shlex.quote(f'{each}={name}')}" for each, name in wanted.items()]
        present = excerpt(", ".join(filter(str.strip, header.cells)), 300)
        return (
            f"Put a header row above the data, or say which column is which: "
            f"{' '.join(options) or '--map FIELD=COLUMN'}"
            + (f" (it has {present})" if present else "")
        )


def name_of(header: str) -> str:
    """One spelling for "Short description:" and "short_description"."""
    return re.sub(r"[\s_\ufeff\u200b]+", " ", header).casefold().strip(" :*")
