"""App Home, read from the records for one viewer and published to them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, time
from functools import partial
from typing import Any

from bot.context import Bot
from bot.features import guide, team
from bot.features.companies import company_row
from bot.features.drafts import draft_row, load_draft
from bot.features.gaps import gap_rows
from bot.features.home import frame, rows
from bot.features.home.frame import Section
from bot.features.promises import views as promise_views
from bot.features.report import wording
from bot.features.tickets.card import staff_notes, ticket_card
from bot.features.tickets.case_file import load_case_file
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.client import if_slack_answers
from graph.knowledge.gap_finding import recent_gaps
from kb.cases import companies, dossiers, promises, reviews, tickets
from kb.cases.dossiers import Dossier
from kb.cases.promises import Promise
from kb.db import Connection
from kb.desk import home_places, roster, worklists
from kb.desk.home_places import Place
from kb.desk.worklists import Page
from kb.messaging import channels, dispatches, outbox, replies
from kb.reports import figures

_SUPERVISORS_ONLY = (
    Section.REVIEWS,
    Section.DRAFTS,
    Section.UNDELIVERED,
    Section.ROSTER,
    Section.CHANNELS,
    Section.COMPANIES,
)

Pages = Callable[[int], Awaitable[Page]]
Rows = Callable[[list[Any]], Awaitable[list[Block]]]


async def show_staff(bot: Bot, user_id: str) -> None:
    """The place that they are at, if they have ever opened Home."""
    if bot.team.is_staff(user_id):
        async with bot.db.connection() as conn:
            place = await home_places.get(conn, user_id)
        if place:
            await show(bot, user_id, place)


async def show(bot: Bot, user_id: str, place: Place) -> None:
    async with bot.db.connection() as conn:
        view = frame.home(await _Home(conn, bot, user_id, place).body())
    # Slack must have its acknowledgement within 3 seconds, and Home can wait for the next click.
    async with if_slack_answers("home not published"):
        await bot.slack.views_publish(user_id=user_id, view=view)


@dataclass(frozen=True)
class _Home:
    conn: Connection
    bot: Bot
    viewer: str
    place: Place

    async def body(self) -> list[Block]:
        """Who they are now decides what they see, whatever button they came by."""
        if not self.bot.team.is_staff(self.viewer):
            cases = await self._list(Section.OWN_CASES, self.place.page)
            return [guide.in_home(self.bot, self.viewer), frame.own_record(self.viewer), *cases]
        section, supervisor = Section(self.place.section), self.bot.team.is_supervisor(self.viewer)
        if section in _SUPERVISORS_ONLY and not supervisor:
            section = Section.DESK
        if section == Section.DESK:
            body = [*await self._due_today(), *await self._desk(supervisor), *await self._gaps()]
            body.append(guide.in_home(self.bot, self.viewer))
        elif section == Section.TICKET:
            body = await self._card()
        else:
            body = await self._list(section, self.place.page)
        return [frame.tabs(section, supervisor=supervisor), *body]

    async def _desk(self, supervisor: bool) -> list[Block]:
        if not supervisor:
            return [*await self._list(Section.MINE), *await self._list(Section.UNASSIGNED)]
        return [
            *await self._list(Section.REVIEWS),
            *await self._list(Section.DRAFTS, unless_empty=True),
            *await self._list(Section.QUEUE),
            *await self._list(Section.UNDELIVERED, unless_empty=True),
        ]

    async def _due_today(self) -> list[Block]:
        page, hours = await self._promises_due(0), self.bot.office.hours
        lines = [promise_views.summary(*each, hours) for each in await self._owed(page.ids)]
        return frame.digest(Section.PROMISES, page, lines)

    async def _gaps(self) -> list[Block]:
        now, zone = self.bot.now(), self.bot.office.hours.zone
        week = figures.Week.up_to(now.astimezone(zone).date(), zone)
        share = wording.without_a_person(await figures.days_of(self.conn, week))
        listed = gap_rows(await recent_gaps(self.conn, now))
        return [
            *([blocks.header(wording.GAPS), *listed] if listed else []),
            blocks.context(f"{share.name}, in the last seven days: {share.value} ({share.note})"),
        ]

    async def _card(self) -> list[Block]:
        file = await load_case_file(self.conn, self.bot, self.place.ticket_id or 0)
        if file is None:
            return [blocks.context("This ticket is no longer on record.")]
        return [*ticket_card(file, self.bot.team.supervisors).blocks, *staff_notes(file)]

    async def _list(
        self, section: Section, number: int = 0, *, unless_empty: bool = False
    ) -> list[Block]:
        pages, rows_of = self._sources()[section]
        page = await pages(number)
        if unless_empty and not page.total:
            return []
        return frame.listing(section, page, await rows_of(page.ids))

    def _sources(self) -> dict[Section, tuple[Pages, Rows]]:
        conn, viewer, customer = self.conn, self.viewer, self.place.customer_id
        staff_channel = self.bot.settings.staff_channel
        return {
            Section.REVIEWS: (partial(worklists.waiting_reviews, conn), self._reviews),
            Section.DRAFTS: (partial(worklists.waiting_drafts, conn), self._drafts),
            Section.QUEUE: (partial(worklists.queue, conn), self._tickets),
            Section.UNDELIVERED: (partial(worklists.undelivered, conn), self._undelivered),
            Section.MINE: (partial(worklists.owned_by, conn, viewer), self._tickets),
            Section.PROMISES: (self._promises_due, self._promises),
            Section.UNASSIGNED: (partial(worklists.unassigned, conn), self._tickets),
            Section.CLOSED: (partial(worklists.closed, conn), self._tickets),
            Section.ROSTER: (self._staff, self._members),
            Section.CHANNELS: (partial(worklists.channels, conn, staff_channel), self._channels),
            Section.COMPANIES: (partial(worklists.companies, conn), self._companies),
            Section.CUSTOMER: (partial(worklists.tickets_of, conn, customer), self._tickets),
            Section.OWN_CASES: (partial(worklists.cases_of, conn, viewer), self._own_cases),
        }

    async def _tickets(self, ticket_ids: list[int]) -> list[Block]:
        listed = await tickets.get_many(self.conn, ticket_ids)
        found = await dossiers.get_many(self.conn, [ticket.case_id for ticket in listed])
        by_case = {dossier.case.id: dossier for dossier in found}
        return [
            block
            for ticket in listed
            if ticket.case_id in by_case
            for block in rows.ticket_row(by_case[ticket.case_id], ticket)
        ]

    async def _own_cases(self, case_ids: list[int]) -> list[Block]:
        found = await dossiers.get_many(self.conn, case_ids)
        found.sort(key=lambda dossier: case_ids.index(dossier.case.id))
        return [block for dossier in found for block in rows.own_case_row(dossier)]

    async def _promises_due(self, number: int) -> Page:
        zone = self.bot.office.hours.zone
        midnight = datetime.combine(self.bot.now().astimezone(zone), time.max, zone)
        whose = None if self.bot.team.is_supervisor(self.viewer) else self.viewer
        return await worklists.promises_due(self.conn, whose, midnight, number)

    async def _promises(self, promise_ids: list[int]) -> list[Block]:
        owed, hours = await self._owed(promise_ids), self.bot.office.hours
        return [block for each in owed for block in promise_views.row(*each, hours)]

    async def _owed(self, promise_ids: list[int]) -> list[tuple[Promise, Dossier]]:
        case_ids = await promises.cases_of(self.conn, promise_ids) if promise_ids else []
        found = await dossiers.get_many(self.conn, case_ids) if case_ids else []
        return [(p, d) for each in promise_ids for d in found if (p := d.promise_with(each))]

    async def _reviews(self, review_ids: list[int]) -> list[Block]:
        shown = []
        for review_id in review_ids:
            if review := await reviews.get(self.conn, review_id):
                dossier = await dossiers.get(self.conn, review.case_id)
                draft = await replies.get(self.conn, review.draft_id)
                shown += rows.review_row(review, dossier, draft) if dossier and draft else []
        return shown

    async def _drafts(self, reply_ids: list[int]) -> list[Block]:
        drafts = [await load_draft(self.conn, self.bot, reply_id) for reply_id in reply_ids]
        return [block for draft in drafts if draft for block in draft_row(draft)]

    async def _undelivered(self, post_ids: list[int]) -> list[Block]:
        shown = []
        for post_id in post_ids:
            if post := await outbox.get(self.conn, post_id):
                ticket = await tickets.latest(self.conn, post.case_id or 0)
                shown += rows.undelivered_row(post, ticket.reference if ticket else None)
            elif dispatch := await dispatches.get(self.conn, post_id):
                ticket = await tickets.get(self.conn, dispatch.ticket_id)
                shown += rows.stuck_row(dispatch, ticket.reference) if ticket else []
        return shown

    async def _staff(self, number: int) -> Page:
        everyone = dict.fromkeys([*self.bot.team.technicians, *self.bot.team.supervisors])
        return worklists.page_of(list(everyone), number)

    async def _members(self, user_ids: list[str]) -> list[Block]:
        technicians, supervisors = self.bot.team.technicians, self.bot.team.supervisors
        members = {m.user_id: m for m in await roster.members(self.conn, technicians, supervisors)}
        return [
            block
            for each in user_ids
            for block in team.member_row(each, members.get(each), technician=each in technicians)
        ]

    async def _companies(self, company_ids: list[int]) -> list[Block]:
        shown = []
        for company_id in company_ids:
            if company := await companies.get(self.conn, company_id):
                shown += company_row(company, await companies.summary(self.conn, company_id))
        return shown

    async def _channels(self, channel_ids: list[str]) -> list[Block]:
        shown = []
        for channel_id in channel_ids:
            if channel := await channels.get(self.conn, channel_id):
                mode = self.bot.office.mode(channel_id, channel.mode)
                shown += team.channel_row(channel, mode)
        return shown
