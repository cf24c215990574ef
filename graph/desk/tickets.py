"""Opening, escalating, assigning and closing a ticket, and telling those whom it concerns."""

from collections.abc import Sequence

from graph.desk import followers, notices, replying
from graph.desk.events import Assigned, Closed, Escalated, TicketJoined, TicketOpened
from graph.desk.lifecycle import Lifecycle
from graph.language.catalogue import phrase
from graph.priorities import highest
from graph.reply_language import replying_in
from kb.cases import devices, ratings, tickets
from kb.cases.tickets import Grounds, Outcome, Ticket
from kb.desk import roster
from kb.desk.roster import Member
from kb.messaging import takeovers
from kb.messaging.outbox import Address

REPAIRS_BEFORE_REPLACING = 3
_NOT_RATED = ("duplicate", "not_a_case", "withdrawn")  # nothing was done that could be good or bad


async def open_ticket(
    life: Lifecycle,
    priority: str,
    grounds: Grounds,
    *,
    escalated: bool = False,
    owner: str | None = None,
    familiar: str | None = None,
) -> Ticket:
    """`familiar` knows the story already, and so is preferred to the least loaded."""
    # The number comes first: its lock is what keeps the count of each person's load exact.
    year = life.at.astimezone(life.office.hours.zone).year
    reference = await tickets.next_reference(life.conn, year)
    if owner is None:
        senior = escalated or life.ticket is not None
        chosen = _choose(await available(life), life.case.category, familiar, senior=senior)
        owner = chosen.user_id if chosen else None
    ticket = Ticket(
        reference=reference,
        case_id=life.case.id,
        priority=highest(priority, "high") if escalated else priority,
        assignee=owner,
        escalated=escalated,
        grounds=grounds,
        opened_at=life.at,
    )
    await life.apply(TicketOpened(ticket))
    await notices.show_ticket(life.conn, life.office.team(), life.require_open())
    return life.require_open()


async def escalate(life: Lifecycle, at_least: str) -> None:
    """It goes to a senior, if its owner is none and one is free."""
    await life.apply(Escalated(at_least))
    members, assignee = await available(life), life.require_open().assignee
    has_senior = any(each.senior and each.user_id == assignee for each in members)
    best = _choose(members, life.case.category, senior=True)
    if best and (assignee is None or (best.senior and not has_senior)):
        await assign(life, best.user_id)


async def assign(life: Lifecycle, owner: str) -> None:
    former = life.require_open().assignee
    event_id = await life.apply(Assigned(owner))
    if owner == former:
        return
    await notices.show_ticket(life.conn, life.office.team(), life.require_open(), str(event_id))
    await replying.redraft(life)
    if former and former != life.by and life.office.team().is_staff(former):
        to = [Address(recipient=former)]
        await notices.tell(life.conn, to, life.case.id, "reassigned", event_id)


async def close(life: Lifecycle, outcome: Outcome | None, words: str | None) -> None:
    """With no `words`, the customer is told nothing."""
    ticket = life.require_open()
    await life.apply(Closed(outcome))
    await replying.drop_drafts(life, "closed")
    await takeovers.end_with_case(life.conn, life.case.id, life.at)
    if outcome == "fixed":
        await suggest_replacing(life)
    if words:
        with replying_in(life.case.language):
            closed = phrase("news-closed", reference=ticket.reference)
        is_rated = outcome not in _NOT_RATED
        rating_id = await ratings.ask(life.conn, life.case.id, ticket.id) if is_rated else None
        await replying.tell_customer(life, "closed", closed, words, rating_id)
    if outcome == "withdrawn":
        await _carry_on_for_followers(life)
    else:
        await followers.closed(life, ticket.reference, outcome, words)


async def _carry_on_for_followers(life: Lifecycle) -> None:
    """That one person no longer needs it says nothing of the colleagues who joined them."""
    assert life.ticket
    old, new = life.ticket, None
    async for follower in followers.of(life):
        await replying.drop_drafts(follower, "changed")
        if new:
            await follower.apply(TicketJoined(new.reference))
        else:
            grounds = Grounds(why="They had joined a ticket that has since been withdrawn.")
            new = await open_ticket(follower, old.priority, grounds, owner=old.assignee)
        with replying_in(follower.case.language):
            news = phrase("news-carried-on", old=old.reference, reference=new.reference)
        await replying.tell_customer(follower, "update", news)


async def suggest_replacing(life: Lifecycle) -> None:
    """The supervisors hear of a device that keeps being repaired, and the customer does not."""
    device_id = life.case.device_id
    repairs = await devices.repair_count(life.conn, device_id, life.case.id) if device_id else 0
    if repairs >= REPAIRS_BEFORE_REPLACING:
        await notices.tell_supervisors(life, "replacement", repairs)


async def available(life: Lifecycle) -> list[Member]:
    team = life.office.team()
    members = await roster.members(
        life.conn, team.technicians, team.supervisors, life.case.customer_id
    )
    return [member for member in members if not member.away]


def _choose(
    members: Sequence[Member], category: str, familiar: str | None = None, *, senior: bool
) -> Member | None:
    """A senior if wanted, the account's owner, the category's, `familiar`, the least loaded."""

    def unfitness(member: Member) -> tuple[int, ...]:
        takes_it = not member.categories or category in member.categories
        return (
            senior and not member.senior,
            not member.owns_account,
            not takes_it,
            member.user_id != familiar,
            member.open_tickets,
        )

    return min(members, key=unfitness, default=None)
