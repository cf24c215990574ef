"""What a member of staff does to a ticket, where it takes more than one event."""

from graph.desk import followers, notices, replying, tickets
from graph.desk.access import RefusedError
from graph.desk.events import Categorised, Logged, Reopened, Staged
from graph.desk.lifecycle import Lifecycle
from graph.desk.office import Office
from graph.desk.promises import noticing
from graph.language.catalogue import phrase
from graph.language.phrases import phrases, plain, spoken
from graph.memory import withdrawal
from graph.reply_language import replying_in
from kb.cases import cases, categories, companies, entries, ratings
from kb.cases.categories import Example
from kb.cases.entries import Entry
from kb.cases.tickets import Outcome, Stage, events
from kb.db import Connection
from kb.knowledge import staff_replies
from kb.knowledge.staff_replies import StaffReply
from kb.messaging import outbox, takeovers
from kb.messaging.inbox import Arrival, time_of
from kb.messaging.outbox import Address, Kind

_COLLEAGUES_CASES_BRIEFED = 4
_HANDS_BACK = phrases(
    r"hand(?:ing|ed)? ?(?:it |this )?back|(?:back|over) to you|all yours",
    r"(?:^|(?<=[,.;:!] )|please |you (?:can |may )?)(?:take (?:it |this )?over|resume|carry on)",
)
_KEEPS_IT = phrases(r"ill|will|let me|going to|get back|quiet|not|dont|never|later|until|when|if")


async def take(life: Lifecycle, owner_seen: str | None) -> None:
    """Its owner can take it too, to say that they are on it."""
    ticket = life.require_open()
    assert life.by
    if ticket.assignee not in (owner_seen, life.by):
        raise RefusedError("Somebody else has just been given this. Nothing has changed.")
    handovers = [each for each in await events(life.conn, ticket.id) if each.action == "assigned"]
    last = handovers[-1] if handovers else None
    is_repeated = last and last.actor == last.detail == life.by
    if not is_repeated or life.case.hold == "safety":  # a hazard is taken anew after worse news
        await tickets.assign(life, life.by)
    if not is_repeated:
        to, occasion = Address(recipient=life.by), str(len(handovers))
        theirs = await companies.colleagues_entries(
            life.conn, life.case.id, _COLLEAGUES_CASES_BRIEFED
        )
        await outbox.add(
            life.conn,
            Kind.BRIEFING,
            ticket.id,
            to,
            case_id=life.case.id,
            occasion=occasion,
            quotes=theirs,
        )


async def reassign(life: Lifecycle, owner: str) -> None:
    assignee = life.require_open().assignee
    if not life.office.team().is_staff(owner):
        raise RefusedError("Choose a technician or a supervisor.", "owner")
    if owner == life.by:
        await take(life, assignee)
    elif owner == assignee:
        raise RefusedError("It is theirs already.", "owner")
    else:
        await tickets.assign(life, owner)


async def set_category(life: Lifecycle, category: str) -> None:
    """The engine learns from it."""
    case, problem = life.case, life.dossier.problem
    if await life.apply(Categorised(category)) and problem:
        await categories.correct(life.conn, Example(case.id, problem.text, case.product, category))


async def add_note(life: Lifecycle, text: str | None) -> None:
    if not (text and life.ticket):
        raise RefusedError("Write the note, or cancel.", "note")
    await entries.add(
        life.conn,
        Entry(
            kind="note",
            text=text,
            at=life.at,
            author=life.by,
            case_id=life.case.id,
            ticket_id=life.ticket.id,
        ),
    )
    await life.apply(Logged("note"))


async def set_stage(life: Lifecycle, stage: Stage | None) -> None:
    if not await life.apply(Staged(stage)):
        return
    await replying.redraft(life)
    if stage:
        with replying_in(life.case.language):
            news = phrase("news-stage", reference=life.require_open().reference, stage=stage)
        await replying.tell_customer(life, "stage", news)
        await followers.staged(life)


async def close(life: Lifecycle, outcome: Outcome, words: str | None, note: str | None) -> None:
    life.require_open()
    if not words and outcome != "not_a_case":
        raise RefusedError(
            "Say what was done. The customer reads it, and it is remembered.", "words"
        )
    if note:
        await add_note(life, note)
    await tickets.close(life, outcome, words)
    await noticing.read_closing_words(life, words or "")


async def reopen(life: Lifecycle) -> None:
    event_id = await life.apply(Reopened(life.dossier.ticket))
    ticket = life.require_open()
    for entry in life.dossier.story:
        if (entry.kind, entry.ticket_id) == ("outcome", ticket.id):
            await withdrawal.amend(life.conn, life.dossier, entry, entry.text, wrong=True)
    await ratings.stop_asking(life.conn, ticket.id)
    await replying.redraft(life)
    with replying_in(life.case.language):
        news = phrase("news-reopened", reference=ticket.reference)
    await replying.tell_customer(life, "reopened", news)
    await followers.reopened(life)
    if ticket.assignee != life.by:
        await notices.tell_owner(life, "reopened", event_id)


async def hand_back(life: Lifecycle) -> None:
    channel, thread_ts = life.case.channel or "", life.case.thread_ts or ""
    if not await takeovers.release(life.conn, channel, thread_ts, life.at):
        raise RefusedError("The bot has this thread already.")
    await life.apply(Logged("handed_back"))


def hands_back(text: str) -> bool:
    """Whether words to the bot give it the thread. In doubt, the person keeps it."""
    words = plain(spoken(text))
    is_a_bare_mention = not any(map(str.isalnum, words))
    return is_a_bare_mention or bool(_HANDS_BACK.search(words) and not _KEEPS_IT.search(words))


async def staff_wrote(conn: Connection, office: Office, message: Arrival, edited_ts: str) -> None:
    """To write in a thread is to take it over, unless it tells the bot to have it back."""
    if message.thread_ts is None:
        return
    place = message.channel, message.thread_ts, message.ts
    reply = StaffReply(*place, message.user_id, message.text or "", time_of(message.ts))
    await staff_replies.record(conn, reply, edited_ts)
    gives_back = message.addressed and hands_back(message.text or "")
    taken_by = None if gives_back else message.user_id
    if not await takeovers.record(conn, message.channel, message.thread_ts, taken_by, message.ts):
        return
    for case_id in await cases.in_thread(conn, message.channel, message.thread_ts):
        life = await Lifecycle.of_case(conn, office, case_id, message.user_id)
        life.at = time_of(message.ts)  # it may have been read from history, long after
        await life.apply(Logged("handed_back" if gives_back else "wrote"))
        owner = life.open_ticket and life.open_ticket.assignee
        if taken_by and owner not in (None, taken_by):
            await notices.tell_owner(life, "colleague", message.ts)
