"""A ticket's card."""

from bot.context import Bot
from bot.posts.outcome import Rendered, Unsaid
from bot.views.cases import CaseFile
from bot.views.tickets import ticket_card
from graph import frustration
from kb import articles, cases, devices, dossiers, entries, takeovers, tickets
from kb.db import Connection
from kb.outbox import Post

_RELATED_CASES = 8
_ON_THE_DEVICE = 4


async def card(bot: Bot, post: Post) -> Rendered:
    async with bot.db.connection() as conn:
        file = await load_case_file(conn, bot, post.ref or 0)
    return ticket_card(file, bot.team.supervisors) if file else Unsaid.BLANK


async def load_case_file(conn: Connection, bot: Bot, ticket_id: int) -> CaseFile | None:
    related = await dossiers.get_many(conn, await cases.around(conn, ticket_id, _RELATED_CASES))
    own = [(each, t) for each in related for t in each.tickets if t.id == ticket_id]
    if not own:
        return None
    [(dossier, ticket)] = own
    case, grounds = dossier.case, ticket.grounds
    recalled, candidates = grounds.get("recalled"), grounds.get("candidates")
    same_device = [
        other
        for other in related
        if other is not dossier and case.device_id and other.case.device_id == case.device_id
    ]
    has_past = bool(same_device) or len(dossier.tickets) > 1 or ticket.status == "closed"
    return CaseFile(
        dossier=dossier,
        ticket=ticket,
        events=await tickets.events(conn, ticket_id),
        recalled=await entries.get_many(conn, recalled) if recalled else [],
        candidates=await articles.get_many(conn, candidates) if candidates else [],
        same_device=same_device[-_ON_THE_DEVICE:],
        repairs=await devices.repair_count(conn, case.device_id)
        if case.device_id and has_past
        else 0,
        frustration=frustration.trend(related),
        taken_by=await takeovers.taken_by(conn, case.channel or "", case.thread_ts or ""),
        identity=bot.identity,
        hours=bot.office.hours,
    )
