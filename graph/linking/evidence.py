"""All that linking goes by."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from graph.language.asks import things_in
from graph.language.products import same_kind
from graph.memory.audience import Disclosure
from graph.state import Contact, KnownCase, Recollection, Understanding


@dataclass(frozen=True)
class Evidence:
    contact: Contact
    recollection: Recollection
    understanding: Understanding
    burst_seconds: float
    others_cases: Sequence[Disclosure] = ()  # in this thread, or with a ticket in this channel
    greeted: bool = False

    def ails_apart_from(self, case: KnownCase) -> bool:
        """Whether something else is in trouble than was in a case that is over."""
        is_over = case.status == "closed" and not self.understanding.reading.recurring
        return (
            is_over and bool(things_in(case.account)) and are_new(self.understanding.ailing, case)
        )


def are_new(things: Collection[str], case: KnownCase) -> bool:
    known = things_in(case.account) | set(filter(None, [case.product]))
    return bool(things) and not any(same_kind(one, other) for one in things for other in known)
