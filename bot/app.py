"""The one place that wires everything together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

import aiohttp
import psycopg

from bot import metrics
from bot.background import in_background
from bot.context import Bot
from bot.features import (
    article_drafts,
    briefings,
    companies,
    corrections,
    documents,
    drafts,
    gaps,
    go_aheads,
    guide,
    history,
    home,
    notices,
    outbreaks,
    outside,
    promises,
    ratings,
    reminders,
    replies,
    report,
    reviews,
    team,
    tickets,
    transcripts,
    unanswered,
)
from bot.intake import messages, workspace
from bot.intake.backfill import Backfill
from bot.intake.bolt import build_app
from bot.intake.socket_mode import Socket
from bot.judging import Judging, open_judging, shared_embedder
from bot.registry import Registry
from bot.resources import office_of, open_database, open_hindsight
from bot.settings import Settings
from bot.slack.client import (
    TIMEOUT_SECONDS,
    check_staff_channel,
    identify,
    require_transport,
    slack_client,
)
from bot.slack.directory import Directory
from bot.web import Site, listening
from bot.worker import schedule
from bot.worker.process import working
from graph.desk.office import Clock
from graph.memory.hindsight import Memory
from kb import installation, jobs
from kb.db import Database, connect
from kb.errors import UserError
from kb.messaging import outbox

FEATURES = (
    messages, workspace, replies, tickets, reviews, drafts, notices, briefings, reminders,
    unanswered, home, team, history, corrections, outbreaks, article_drafts, documents, gaps,
    companies, promises, go_aheads, ratings, report, transcripts, guide, outside,
)  # fmt: skip

Role = Literal["all", "intake", "worker"]

_INTAKE_CONNECTIONS = 4
_INTAKE_WAIT_SECONDS = 2.5
_DRAIN_SECONDS = 6
_PROBE_SECONDS = 2


@dataclass
class Service:
    bot: Bot
    port: int
    ticks: list[schedule.Tick] = field(default_factory=list)
    judging: Judging | None = None
    backfill: Backfill | None = None
    socket: Socket | None = None
    intake_db: Database | None = None

    @property
    def db(self) -> Database:
        return self.bot.db

    async def readiness(self) -> dict[str, object]:
        """Ready means that a message can be stored and answered. The other parts have fallbacks."""
        parts = {"database": await self._database_answers(), "memory": self.bot.memory.up}
        is_connected = await self.socket.is_connected() if self.socket else True
        parts["slack"] = is_connected and self.bot.slack.token_accepted
        if self.judging and self.judging.model:
            parts["model"] = self.judging.model.up
        states = {name: "up" if up else "down" for name, up in parts.items()}
        return {"ready": parts["database"] and parts["slack"], **states}

    async def measure(self) -> None:
        with suppress(TimeoutError, psycopg.OperationalError):  # counters matter most in an outage
            async with asyncio.timeout(_PROBE_SECONDS), self.db.connection() as conn:
                await metrics.measure_queues(conn, self.bot.now())

    async def tick(self) -> None:
        """Runs all scheduled work now, without waiting for its interval."""
        for tick in self.ticks:
            await tick.run()

    async def settled(self, *, memory: bool = True) -> None:
        """Returns once no turn, post or retain is waiting."""
        queues = [queue for queue in jobs.QUEUES if memory or queue != jobs.MEMORY]
        while True:
            # In the order that work flows, so that none is missed on its way between two.
            async with self.db.connection() as conn:
                waiting = [await jobs.depth(conn, queue) for queue in queues]
                if not any(waiting) and not await outbox.depth(conn):
                    return
            await asyncio.sleep(0.02)

    async def _database_answers(self) -> bool:
        db = self.intake_db or self.db
        try:
            async with asyncio.timeout(_PROBE_SECONDS), db.connection() as conn:
                await conn.execute("SELECT")
        except (TimeoutError, psycopg.OperationalError):
            return False
        return True


def utc_now() -> datetime:
    return datetime.now(UTC)


@asynccontextmanager
async def serving(
    settings: Settings, role: Role = "all", clock: Clock = utc_now, remember: bool = True
) -> AsyncIterator[Service]:
    """Starts a bot, and drains it on the way out. The demo shows one that does not `remember`."""
    _check(settings, role)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        site = await enter(listening(settings))
        timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
        session = await enter(aiohttp.ClientSession(timeout=timeout))
        bot = await enter(_connected(settings, session, clock))
        stack.push_async_callback(bot.background.close)
        service, registry = Service(bot, site.port, schedule.common_ticks(bot)), Registry(bot)
        for feature in FEATURES:
            feature.register(registry)
        intake = await enter(AsyncExitStack())
        if role != "worker":
            await intake.enter_async_context(_taking_messages(service, site, registry))
        if role != "intake":
            service.judging = await enter(open_judging(settings, bot.db))
            service.ticks += schedule.worker_ticks(registry, service.judging)
            await enter(working(registry, service.judging, remember))
        if role == "all":
            stack.push_async_callback(_finish_what_was_acknowledged, service)
        await enter(schedule.ticking(service.ticks))
        stack.push_async_callback(intake.aclose)  # the first to start is also the first to stop
        site.readiness, site.measure = service.readiness, service.measure
        stack.callback(setattr, site, "readiness", None)
        yield service


def _check(settings: Settings, role: Role) -> None:
    slack_client(settings)
    if not settings.supervisors:
        raise UserError(
            "TELLONCE_SUPERVISORS is not set, so nobody could decide a review. "
            "Set it to Slack user or user-group ids."
        )
    if role != "worker":
        require_transport(settings)


@asynccontextmanager
async def _connected(
    settings: Settings, session: aiohttp.ClientSession, clock: Clock
) -> AsyncIterator[Bot]:
    slack = slack_client(settings, session)
    identity = await identify(slack)
    if settings.staff_channel:
        await check_staff_channel(slack, settings.staff_channel)
    async with open_database(settings) as db:
        directory = Directory(settings, slack, identity, db)
        await directory.refresh_team()
        if not directory.team().supervisors:
            raise UserError("TELLONCE_SUPERVISORS names only empty groups. Add a supervisor.")
        async with db.connection() as conn:
            began = await installation.bind(conn, identity.team_id, clock())
        office = office_of(settings, directory.team, clock)
        embedder = shared_embedder(settings.embedding_model_folder)
        async with open_hindsight(settings) as endpoint:
            memory = Memory(endpoint.url, endpoint.api_key)
            try:
                await memory.probe()
                yield Bot(settings, db, slack, identity, directory, office, memory, embedder, began)
            finally:
                await memory.aclose()


@asynccontextmanager
async def _taking_messages(service: Service, site: Site, registry: Registry) -> AsyncIterator[None]:
    bot, app_token = service.bot, service.bot.settings.slack_app_token
    async with AsyncExitStack() as stack:
        # A pool of its own, so that busy turns never keep an acknowledgement waiting.
        service.intake_db = await stack.enter_async_context(
            connect(
                bot.db.url, _INTAKE_CONNECTIONS, wait_seconds=_INTAKE_WAIT_SECONDS, checked=True
            )
        )
        stack.push_async_callback(bot.background.close)
        app = build_app(replace(bot, db=service.intake_db), registry)
        service.backfill = backfill = Backfill(bot)
        if app_token:
            service.socket = Socket(app, bot.slack, app_token.get_secret_value(), backfill.wake)
            backfill.on_missed = service.socket.note_missed_messages
            await stack.enter_async_context(service.socket.connected())
        else:
            site.bolt = app
            stack.callback(setattr, site, "bolt", None)
        if site.api:
            site.api.bot = bot
            stack.callback(setattr, site.api, "bot", None)
        await stack.enter_async_context(in_background(backfill.run()))
        yield


async def _finish_what_was_acknowledged(service: Service) -> None:
    with suppress(TimeoutError, psycopg.OperationalError):
        async with asyncio.timeout(_DRAIN_SECONDS):
            await service.settled(memory=False)
