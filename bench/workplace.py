"""A local Slack with a support team, and a PostgreSQL and a Hindsight that nothing else uses."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.embedded.postgres import BOT_DATABASE, Postgres, running_postgres
from bot.resources import Endpoint, open_hindsight
from bot.sandbox import Channel, LocalSlack, Person
from bot.settings import Settings, load_settings


@dataclass(frozen=True)
class Workplace:
    slack: LocalSlack
    supervisor: Person
    technicians: list[Person]
    staff_channel: Channel
    postgres: Postgres
    hindsight: Endpoint
    folder: Path
    database: str

    @property
    def database_url(self) -> str:
        return self.postgres.url(self.database)

    def environment(self) -> dict[str, str]:
        """The settings of a bot that serves here, over HTTP and with the local engine."""
        model = self.postgres.settings.embedding_model_folder
        return self.slack.environment("http") | {
            "DATABASE_URL": self.database_url,
            "HINDSIGHT_URL": self.hindsight.url,
            "HINDSIGHT_API_KEY": self.hindsight.api_key or "",
            "TELLONCE_SUPERVISORS": self.supervisor.id,
            "TELLONCE_STAFF": ",".join(each.id for each in self.technicians),
            "TELLONCE_STAFF_CHANNEL": self.staff_channel.id,
            "TELLONCE_EMBEDDING_MODEL_FOLDER": str(model or ""),
        }


@asynccontextmanager
async def open_workplace(seed: int = 0) -> AsyncIterator[Workplace]:
    """Hindsight is still starting when this returns. A server that dies is started again."""
    with tempfile.TemporaryDirectory(prefix="tellonce-bench-") as folder:
        settings = _apart_from_real_data(Path(folder))
        async with (
            running_postgres(settings) as postgres,
            open_hindsight(settings) as hindsight,
            _furnished(postgres, hindsight, Path(folder), BOT_DATABASE, seed) as place,
        ):
            yield place


@asynccontextmanager
async def renewed(place: Workplace, database: str = BOT_DATABASE) -> AsyncIterator[Workplace]:
    """The same servers, with an empty database and a new Slack."""
    await place.postgres.drop_database(database)
    async with _furnished(place.postgres, place.hindsight, place.folder, database, seed=0) as new:
        yield new


@asynccontextmanager
async def _furnished(
    postgres: Postgres, hindsight: Endpoint, folder: Path, database: str, seed: int
) -> AsyncIterator[Workplace]:
    await postgres.create_database(database)
    async with LocalSlack(seed=seed) as slack:
        supervisor, *technicians = (slack.add_user(name) for name in ("Sue", "Tom", "Tia"))
        staff = slack.add_channel("staff", supervisor, *technicians, private=True)
        yield Workplace(
            slack, supervisor, technicians, staff, postgres, hindsight, folder, database
        )


def _apart_from_real_data(home: Path) -> Settings:
    unset = dict.fromkeys(("database_url", "hindsight_url", "google_api_key"))
    return load_settings().model_copy(update={"home": home, **unset})
