"""Which reports are of one fault, and whether there are more of them than usual. All pure.

The usual number is a Poisson mean, from the fault's share of the earlier reports.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import pdtrc

from graph.language.embedding import Vectors
from graph.language.products import same_kind
from kb.desk.outbreak_reports import Report

# Chosen together: run bench/outbreaks.py after any change.
_SAME_FAULT = 0.45
# Lower, since a group's centre is fitted to its own reports and so flatters them.
_SAME_FAULT_BEFORE = 0.35
_BY_CHANCE, _BY_CHANCE_IN_ITS_HOURS = 0.01, 0.003
_SHORTEST_SPAN = 1 / 8  # of the window
_ROUNDS = 3

# Until a shop's own history says otherwise, a fault is taken to be this share of its reports.
_USUAL_SHARE, _EVERYDAY_SHARE = 0.01, 0.05
_EVERYDAY = ("slow", "cracked screen", "will not turn on", "battery drains", "will not start up")
_GUESS_WEIGHT = 30  # in reports


@dataclass(frozen=True)
class Fault:
    """Reports of one fault on one product."""

    reports: Sequence[Report]

    @property
    def customers(self) -> int:
        return len({report.customer_id for report in self.reports})

    @cached_property
    def product(self) -> str | None:
        return _prevailing([report.product for report in self.reports])

    @cached_property
    def symptom(self) -> str | None:
        return _prevailing([report.signature.symptom for report in self.reports])

    @cached_property
    def _error_code(self) -> str | None:
        return _commonest(report.signature.error_code for report in self.reports)

    @cached_property
    def _centre(self) -> Vectors:
        centre: Vectors = _vectors(self.reports).mean(axis=0)
        return centre

    def likeness(self, report: Report) -> float:
        """Its mean likeness to these reports, or 0 if its product or error code is another."""
        if same_kind(self.product, report.product) and _agree(self._error_code, report):
            return float(self._centre @ report.signature.vector)
        return 0

    def takes_in(self, report: Report) -> bool:
        return self.likeness(report) >= _SAME_FAULT


def shared_faults(new: Sequence[Report], recent: Sequence[Report], customers: int) -> list[Fault]:
    """The faults of new reports that so many customers share. `recent` includes the new ones."""
    vectors = _vectors(recent)
    rows = {report.entry_id: row for row, report in enumerate(recent)}
    products = np.array([report.product or "" for report in recent])
    free = np.ones(len(recent), dtype=bool)
    faults = []
    for seed in new:
        row = rows[seed.entry_id]
        if not free[row]:
            continue
        # A report that names no product may be about any one, but cannot tie two together.
        near = recent if seed.product is None else [seed]
        groups = [
            _gather(vectors, row, free & np.isin(products, _kinds_like(kind, products)))
            for kind in sorted({report.product or "" for report in near})
        ]
        fault = Fault(_of_one_error([recent[member] for member in max(groups, key=len)]))
        if fault.customers >= customers:
            faults.append(fault)
            free[[rows[report.entry_id] for report in fault.reports]] = False
    return faults


@dataclass(frozen=True)
class History:
    """The reports from which a shop's ordinary rates are known."""

    reports: Sequence[Report]
    window: timedelta

    def is_unusual(self, fault: Fault, recent: Sequence[Report]) -> bool:
        """Too many for the whole window, or for the hours in which they came.

        `recent` holds the window's reports of all faults.
        """
        share, volume = self._share(fault), self._volume(others=len(recent) - len(fault.reports))
        first, last = min(r.at for r in fault.reports), max(r.at for r in fault.reports)
        meanwhile = sum(first <= report.at <= last for report in recent) - len(fault.reports)
        in_its_hours = max(meanwhile, volume * max((last - first) / self.window, _SHORTEST_SPAN))

        def chance(among: float) -> float:
            # Each report is one more chance of a coincidence, so a busy desk asks for more.
            return len(recent) * float(pdtrc(fault.customers - 1, share * among))

        return chance(volume) < _BY_CHANCE or chance(in_its_hours) < _BY_CHANCE_IN_ITS_HOURS

    def _share(self, fault: Fault) -> float:
        guess = _EVERYDAY_SHARE if fault.symptom in _EVERYDAY else _USUAL_SHARE
        seen = sum(fault.likeness(report) >= _SAME_FAULT_BEFORE for report in self.reports)
        return (seen + guess * _GUESS_WEIGHT) / (len(self.reports) + _GUESS_WEIGHT)

    def _volume(self, others: int) -> int:
        """A median, since an import without dates puts years of tickets in one window."""
        first = min((report.at for report in self.reports), default=None)
        windows = [(report.at - first) // self.window for report in self.reports if first]
        counts = sorted([others, *np.bincount(windows).tolist()]) if windows else [others]
        return max(others, counts[(len(counts) - 1) // 2])


def _gather(vectors: Vectors, seed: int, allowed: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The rows around a seed, each of which is on average like the others."""
    members = np.array([seed])
    for _ in range(_ROUNDS):
        is_member = np.isin(np.arange(len(vectors)), members)
        others = len(members) - is_member
        total = vectors @ vectors[members].sum(axis=0) - is_member
        members = np.flatnonzero(allowed & ((others == 0) | (total >= _SAME_FAULT * others)))
        if len(members) < 2:
            break
    return members


def _kinds_like(kind: str, products: Iterable[str]) -> list[str]:
    return [each for each in set(products) if not each or (kind and same_kind(kind, each))]


def _of_one_error(reports: list[Report]) -> list[Report]:
    code = _commonest(report.signature.error_code for report in reports)
    return [report for report in reports if _agree(code, report)]


def _agree(error_code: str | None, report: Report) -> bool:
    return error_code is None or report.signature.error_code in (None, error_code)


def _commonest(values: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default=None)


def _prevailing(values: list[str | None]) -> str | None:
    value = _commonest(values)
    return value if 2 * values.count(value) >= len(values) else None


def _vectors(reports: Sequence[Report]) -> Vectors:
    return np.array([report.signature.vector for report in reports])
