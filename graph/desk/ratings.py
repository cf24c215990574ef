"""Taking a customer's rating, and getting a bad one to a supervisor."""

from graph.desk import handling, notices, replying, tickets
from graph.desk.access import RefusedError
from graph.desk.events import Logged
from graph.desk.lifecycle import GoneError, Lifecycle
from graph.desk.office import Office
from graph.language.catalogue import phrase
from graph.reply_language import replying_in
from kb.cases import ratings
from kb.cases.ratings import Rating, Verdict
from kb.db import Connection
from kb.messaging import outbox
from kb.messaging.outbox import Kind


async def rate(conn: Connection, office: Office, rating_id: int, verdict: Verdict, by: str) -> None:
    """Only the customer's own click counts, and only their first."""
    life, rating = await _lock(conn, office, rating_id, None)
    with replying_in(life.case.language):
        if by != life.dossier.user_id:
            raise RefusedError(phrase("rating-not-yours"))
        if not await ratings.give(conn, rating.id, verdict, life.at):
            raise RefusedError(phrase("rating-given"))
    life.ticket = life.dossier.ticket_with(rating.ticket_id)
    await life.apply(Logged("rated_good" if verdict == "good" else "rated_bad"))
    await outbox.refresh_case(conn, life.case.id, replies_too=True)
    if verdict == "bad":
        team = office.team()
        await notices.show_to_supervisors(conn, team, Kind.BAD_RATING, rating.id, life.case.id)


async def reopen(conn: Connection, office: Office, rating_id: int, by: str) -> None:
    """A case that the bot closed has no ticket to reopen, so it gets its first."""
    life, _ = await _lock(conn, office, rating_id, by)
    if life.ticket:
        await handling.reopen(life)
        return
    why = "The customer rated the bot's answer as not good."
    ticket = await tickets.open_ticket(life, life.case.priority, {"why": why})
    with replying_in(life.case.language):
        news = phrase("news-second-look", reference=ticket.reference)
    await replying.tell_customer(life, "reopened", news)


async def _lock(
    conn: Connection, office: Office, rating_id: int, by: str | None
) -> tuple[Lifecycle, Rating]:
    if (rating := await ratings.get(conn, rating_id)) is None:
        raise GoneError
    return await Lifecycle.of_case(conn, office, rating.case_id, by), rating
