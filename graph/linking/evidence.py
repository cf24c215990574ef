"""All that linking goes by."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.memory.audience import Disclosure
from graph.state import Contact, Recollection, Understanding


@dataclass(frozen=True)
class Evidence:
    contact: Contact
    recollection: Recollection
    understanding: Understanding
    burst_seconds: float
    others_cases: Sequence[Disclosure] = ()  # in this thread, or with a ticket in this channel
    greeted: bool = False
