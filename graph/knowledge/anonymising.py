"""A case's words as other customers may read them."""

import re
from collections.abc import Awaitable, Callable, Collection
from datetime import timedelta

from graph.language import redaction
from kb.cases import dossiers, tickets
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.db import Connection
from kb.text import excerpt

NamesOf = Callable[[str], Awaitable[list[str]]]  # empty if they cannot be had just now

WAIT_FOR_NAMES = timedelta(minutes=10)
_TEXT_LIMIT = 2500
_GREETING = re.compile(r"(?i)^(?:hi|hello|hey|good \w+)(?: there| team| all| everyone)?[,.!]+\s*")


async def dossier_of(conn: Connection, ticket_id: int) -> Dossier | None:
    ticket = await tickets.get(conn, ticket_id)
    return await dossiers.get(conn, ticket.case_id) if ticket else None


async def customers_names(dossier: Dossier, names_of: NamesOf) -> list[str]:
    return await names_of(dossier.user_id) if dossier.user_id else []


def details(dossier: Dossier, names: Collection[str]) -> set[str]:
    said = [entry.text[:_TEXT_LIMIT] for entry in dossier.entries if entry.kind == "reported"]
    serial = dossier.device.serial if dossier.device else None
    return {
        *redaction.name_forms(names),
        *redaction.details_in(said),
        *(ticket.reference for ticket in dossier.tickets),
        *filter(None, [serial, dossier.user_id]),
    }


def anonymous(problem: Entry, known: Collection[str]) -> str:
    said = _GREETING.sub("", redaction.redact(problem.text[: 2 * _TEXT_LIMIT], known))
    return excerpt(said[:1].upper() + said[1:], _TEXT_LIMIT)
