"""Who may correct or erase what is remembered, and when a supervisor must agree."""

from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID

from graph.desk import notices
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.events import Logged, WordsWithdrawn
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office, Team
from graph.desk.rereading import reread
from graph.language.catalogue import phrase
from graph.memory import withdrawal
from graph.privacy.erasure import Receipt, erase_cases, erase_person
from kb.cases import customers, dossiers, entries
from kb.cases.dossiers import Dossier
from kb.cases.entries import Entry
from kb.db import Connection
from kb.messaging import inbox, outbox, replies
from kb.messaging.outbox import Kind
from kb.messaging.replies import NewReply
from kb.privacy import change_requests, purges
from kb.privacy.change_requests import ChangeRequest, EntryChange
from kb.privacy.purges import Extent

Verdict = Literal["approved", "rejected"]

_DEEDS = {
    "correct": Logged("corrected_entry"),
    "wrong": Logged("marked_entry_wrong"),
    "forget": Logged("forgot_entry"),
}


@dataclass(frozen=True)
class Target:
    dossier: Dossier
    entry: Entry

    def needs_approval(self, change: EntryChange, by: str) -> bool:
        # A customer who could reword an outcome could have the bot repeat any promise as ours.
        rewords_us = change == "correct" and self.entry.kind != "reported"
        return by == self.dossier.user_id and (rewords_us or protection(self.dossier) is not None)


def protection(dossier: Dossier) -> str | None:
    """Why its customer cannot change this case alone, as a key of the phrase `protection`."""
    if dossier.case.hold:
        return dossier.case.hold
    if any(ticket.status == "open" for ticket in dossier.tickets):
        return "open"
    return "repair" if any(each.outcome == "fixed" for each in dossier.tickets) else None


async def find_target(conn: Connection, team: Team, entry_id: UUID, by: str) -> Target:
    for entry in await entries.get_many(conn, [entry_id]):
        if dossier := await dossiers.get(conn, entry.case_id):
            own = by == dossier.user_id
            if entry.kind != "note" if own else team.is_staff(by):
                return Target(dossier, entry)
    raise GoneError


async def change_entry(
    conn: Connection, office: Office, entry_id: UUID, change: EntryChange, text: str | None, by: str
) -> bool:
    """True if it is done, and False if it now waits for a supervisor."""
    life, target = await _lock(conn, office, entry_id, by)
    if not target.needs_approval(change, by):
        await _carry_out(life, target.entry, change, text)
        return True
    case = target.dossier.case
    assert case.customer_id
    request_id = await change_requests.add(
        conn, case.customer_id, change, office.now(), case_id=case.id, entry_id=entry_id, text=text
    )
    if request_id is None:
        raise RefusedError(phrase("change-waiting"))
    await notices.show_to_supervisors(conn, office.team(), Kind.CHANGE_REQUEST, request_id, case.id)
    return False


async def decide(
    conn: Connection, office: Office, request_id: int, verdict: Verdict, by: str
) -> ChangeRequest | None:
    """The first decision wins. Gives an approved erasure, which is yet to be carried out."""
    require_supervisor(office.team(), by)
    request = await change_requests.get(conn, request_id)
    if request is None:
        raise GoneError
    locked = await _lock(conn, office, request.entry_id, by) if request.entry_id else None
    if not await change_requests.decide(conn, request_id, verdict, by, office.now()):
        raise RefusedError("This has already been decided, so nothing has changed.")
    await outbox.refresh(conn, Kind.CHANGE_REQUEST, request_id)
    if verdict == "approved":
        if request.change == "erase":
            return request
        if locked:
            await _carry_out(locked[0], locked[1].entry, request.change, request.text)
    news = phrase("change-approved" if verdict == "approved" else "change-rejected")
    await replies.send(
        conn, NewReply(user_id=request.user_id, kind="receipt", text=news, at=office.now())
    )
    return None


async def erase(
    conn: Connection, office: Office, user_id: str, shown: Extent, *, approved: bool
) -> Receipt | None:
    """Only as far as was `shown`, so it may run late or twice. Call it `exclusively`.

    Until it is `approved`, protected cases stay for a supervisor.
    """
    customer_id = await customers.find(conn, user_id)
    theirs = await dossiers.get_many(conn, await purges.lock_cases_of(conn, customer_id))
    since = await purges.written_since(conn, user_id, shown)
    meant = [e for e in theirs if e.case.id <= shown.last_case and e.case.id not in since]
    free = [dossier.case.id for dossier in meant if approved or protection(dossier) is None]
    if len(free) == len(theirs) and not since:
        return await erase_person(conn, office, user_id, office.now())
    await purges.empty_messages_outside_cases(conn, user_id, shown)
    receipt = await erase_cases(conn, office, free)
    kept, newer = len(meant) - len(free), len(theirs) - len(meant)
    if customer_id and kept:
        await _ask_to_erase(conn, office, customer_id, shown.last_case)
    return replace(receipt, bank=customer_id, kept_cases=kept, newer_cases=newer)


async def _ask_to_erase(
    conn: Connection, office: Office, customer_id: UUID, last_case: int
) -> None:
    for earlier in await change_requests.cancel_narrower_erasure(conn, customer_id, last_case):
        await outbox.refresh(conn, Kind.CHANGE_REQUEST, earlier)
    request_id = await change_requests.add(
        conn, customer_id, "erase", office.now(), last_case=last_case
    )
    if request_id:
        await notices.show_to_supervisors(
            conn, office.team(), Kind.CHANGE_REQUEST, request_id, None
        )


async def _lock(
    conn: Connection, office: Office, entry_id: UUID, by: str
) -> tuple[Lifecycle, Target]:
    seen = await find_target(conn, office.team(), entry_id, by)
    await inbox.restart_turns(conn, seen.dossier.user_id)  # before the case, as a turn takes them
    life = await Lifecycle.of_case(conn, office, seen.entry.case_id, by)
    return life, await find_target(conn, office.team(), entry_id, by)


async def _carry_out(life: Lifecycle, entry: Entry, change: EntryChange, text: str | None) -> None:
    conn, dossier = life.conn, life.dossier
    await inbox.drop_text(conn, entry.channel, entry.ts)
    if change == "forget":
        await withdrawal.forget(conn, dossier, [entry])
    else:
        await withdrawal.amend(conn, dossier, entry, text or entry.text, wrong=change == "wrong")
    life.ticket = dossier.ticket_with(entry.ticket_id)
    await life.apply(_DEEDS[change])
    if change == "correct":
        await reread(life, entry, text or entry.text)
    else:
        await life.apply(WordsWithdrawn(dossier.story, [entry]))
