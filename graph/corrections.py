"""Who may correct or erase what is remembered, and when a supervisor must agree."""

from dataclasses import dataclass, replace
from typing import Literal
from uuid import UUID

from graph import forgetting
from graph.desk import notices
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.office import Office, Team
from graph.erasure import Receipt, erase_cases, erase_person
from kb import cases, change_requests, customers, dossiers, echoes, entries, outbox, purges, replies
from kb.change_requests import ChangeRequest, EntryChange
from kb.db import Connection
from kb.dossiers import Dossier
from kb.entries import Entry
from kb.replies import NewReply

Verdict = Literal["approved", "rejected"]

# One answer for what is gone and for what is somebody else's, so that it reveals neither.
_GONE = "This is no longer on record. Nothing has changed."
_NEWS: dict[Verdict, str] = {
    "approved": "A supervisor has approved the change that you asked for, and it has been made.",
    "rejected": (
        "A supervisor has looked at the change that you asked for, and that part of your history "
        "stays as it is. Write to me if you'd like to talk to a person about it."
    ),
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
    """Why its customer cannot change this case alone, if they cannot."""
    if dossier.case.hold:
        return f"a {dossier.case.hold} case"
    if any(ticket.status == "open" for ticket in dossier.tickets):
        return "an open ticket"
    return "a repair record" if any(each.outcome == "fixed" for each in dossier.tickets) else None


async def find_target(conn: Connection, team: Team, entry_id: UUID, by: str) -> Target:
    for entry in await entries.get_many(conn, [entry_id]):
        if dossier := await dossiers.get(conn, entry.case_id):
            own = by == dossier.user_id
            if entry.kind != "note" if own else team.is_staff(by):
                return Target(dossier, entry)
    raise RefusedError(_GONE)


async def change_entry(
    conn: Connection, office: Office, entry_id: UUID, change: EntryChange, text: str | None, by: str
) -> bool:
    """True if it is done, and False if it now waits for a supervisor."""
    target = await _lock_target(conn, office.team(), entry_id, by)
    if not target.needs_approval(change, by):
        await forgetting.apply(conn, target.dossier, target.entry, change, text, by, office.now())
        return True
    case = target.dossier.case
    assert case.customer_id
    request_id = await change_requests.add(
        conn, case.customer_id, change, office.now(), case_id=case.id, entry_id=entry_id, text=text
    )
    if request_id is None:
        raise RefusedError("A change to this is already waiting for a supervisor.")
    await notices.show_to_supervisors(conn, office.team(), "change_request", request_id, case.id)
    return False


async def erase(conn: Connection, office: Office, user_id: str, by: str) -> Receipt:
    """A customer's own protected cases stay until a supervisor agrees. Call it `exclusively`."""
    if by != user_id:
        require_supervisor(office.team(), by)
    elif customer_id := await customers.find(conn, user_id):
        theirs = await dossiers.get_many(conn, await purges.lock_cases_of(conn, customer_id))
        if any(map(protection, theirs)):
            return await _erase_in_part(conn, office, user_id, customer_id, theirs)
    if receipt := await erase_person(conn, user_id, office.now()):
        return receipt
    raise RefusedError(_GONE)


async def decide(
    conn: Connection, office: Office, request_id: int, verdict: Verdict, by: str
) -> Receipt | None:
    """The first decision wins. An approved erasure gives its receipt. Call it `exclusively`."""
    require_supervisor(office.team(), by)
    request = await change_requests.get(conn, request_id)
    if request is None:
        raise RefusedError(_GONE)
    if not await change_requests.decide(conn, request_id, verdict, by, office.now()):
        raise RefusedError("This has already been decided, so nothing has changed.")
    if verdict == "approved":
        if request.change == "erase":
            return await erase_person(conn, request.user_id, office.now())
        await _carry_out(conn, office, request, request.change, by)
    await outbox.refresh(conn, "change_request", request_id)
    news = NewReply(user_id=request.user_id, kind="receipt", text=_NEWS[verdict], at=office.now())
    await replies.send(conn, news)
    return None


async def _lock_target(conn: Connection, team: Team, entry_id: UUID, by: str) -> Target:
    found = await find_target(conn, team, entry_id, by)
    # The inbox before the case, as a turn takes them.
    await echoes.restart_turns(conn, list(filter(None, [found.dossier.user_id])))
    await echoes.drop_message_text(conn, found.entry)
    await cases.lock(conn, found.entry.case_id)
    return await find_target(conn, team, entry_id, by)


async def _carry_out(
    conn: Connection, office: Office, request: ChangeRequest, change: EntryChange, by: str
) -> None:
    if request.entry_id is None:
        return
    target = await _lock_target(conn, office.team(), request.entry_id, by)
    await forgetting.apply(
        conn, target.dossier, target.entry, change, request.text, by, office.now()
    )


async def _erase_in_part(
    conn: Connection, office: Office, user_id: str, customer_id: UUID, theirs: list[Dossier]
) -> Receipt:
    free = [dossier.case.id for dossier in theirs if protection(dossier) is None]
    await purges.empty_messages_outside_cases(conn, user_id)
    receipt = await erase_cases(conn, free)
    if request_id := await change_requests.add(conn, customer_id, "erase", office.now()):
        await notices.show_to_supervisors(conn, office.team(), "change_request", request_id, None)
    return replace(receipt, bank=customer_id, kept_cases=len(theirs) - len(free))
