"""A stage: one local Slack with its cast, and a real bot on a database of its own."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from pydantic import SecretStr

from bot.app import Service, serving
from bot.resources import scratch_database
from bot.sandbox.demo.cast import Cast, populate
from bot.sandbox.slack import LocalSlack
from bot.settings import Settings
from bot.slack.manifest import HELP_COMMAND
from graph.knowledge.documents.add_and_sync import add_source
from graph.knowledge.publishing import load_starter_articles
from graph.language.embedding import Embedder
from kb.desk import roster

_HANDBOOK = Path(__file__).with_name("handbook")


@dataclass(frozen=True)
class Stage:
    slack: LocalSlack
    cast: Cast
    service: Service
    settings: Settings

    @property
    def commands(self) -> list[str]:
        return list(dict.fromkeys([self.settings.history_command, HELP_COMMAND]))

    async def memory_is_up(self) -> bool:
        return (await self.service.readiness())["memory"] == "up"

    async def settled(self) -> None:
        await self.slack.delivered()
        await self.service.settled()

    async def advance(self, by: timedelta) -> None:
        self.slack.clock.advance(by)
        self.slack.changes.announce()
        await self.service.tick()


def demo_settings(operator: Settings, with_model: bool) -> Settings:
    """Defaults, in a home of the demo's own. Nothing that leads to real data is carried over."""
    carried = ["history_command", "postgres_bin", "embedding_model_folder"]
    if with_model:
        carried += ["google_api_key", "gemini_base_url", "model", "model_url", "model_key"]
        carried += ["model_seconds", "model_daily_calls"]
    # Unlike the constructor, this reads neither the environment nor .env.
    return Settings.model_construct(
        home=operator.home / "demo", **{name: getattr(operator, name) for name in carried}
    )


@asynccontextmanager
async def open_stage(
    base: Settings, embedder: Embedder, remember: bool = True
) -> AsyncIterator[Stage]:
    async with (
        LocalSlack(start=_monday_morning()) as slack,
        scratch_database(base, f"demo_{secrets.token_hex(4)}") as db,
    ):
        await load_starter_articles(db, embedder)
        await add_source(db, embedder, str(_HANDBOOK), internal=False)
        cast = populate(slack)
        async with db.connection() as conn:
            await roster.save(conn, cast.technicians[-1].id, [], senior=True, away=False)
        settings = _connected(base, slack, cast, db.url)
        async with serving(settings, "all", clock=slack.clock.now, remember=remember) as service:
            slack.delivery.url = f"http://127.0.0.1:{service.port}/slack/events"
            yield Stage(slack, cast, service, settings)


def _monday_morning() -> datetime:
    today = datetime.now(UTC).replace(hour=10, minute=0, second=0)
    return today - timedelta(days=today.weekday())


def _connected(base: Settings, slack: LocalSlack, cast: Cast, database_url: str) -> Settings:
    return base.model_copy(
        update={
            "database_url": SecretStr(database_url),
            "slack_api_url": f"{slack.url}/api/",
            "slack_bot_token": SecretStr(slack.credentials.bot_token),
            "slack_signing_secret": SecretStr(slack.credentials.signing_secret),
            "host": "127.0.0.1",
            "port": 0,
            "supervisors": [cast.supervisor.id],
            "staff": [each.id for each in cast.technicians],
            "staff_channel": cast.staff_channel.id,
            # As the handbook has them, or the bot would name times at which it says we are shut.
            "business_days": ["mon", "tue", "wed", "thu", "fri"],
            "opens_at": time(9),
            "closes_at": time(18),
        }
    )
