"""How another command finds a running demo's data, which lasts only as long as the demo."""

import json
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import SecretStr

from bot.embedded.locks import is_free, locked
from bot.sandbox.demo.stage import Stage, demo_settings
from bot.settings import Settings
from kb.errors import UserError


@dataclass(frozen=True)
class Whereabouts:
    """A file among the embedded servers' secrets, locked for as long as its demo lives."""

    file: Path
    stage: Stage

    def note(self) -> None:
        """Call it whenever the stage's clock may have been moved."""
        ahead = self.stage.slack.clock.now() - datetime.now(UTC)
        facts = {"database_url": self.stage.service.db.url, "seconds_ahead": ahead.total_seconds()}
        self.file.write_text(json.dumps(facts))


@asynccontextmanager
async def announced(stage: Stage) -> AsyncIterator[Whereabouts]:
    file = stage.settings.home / "run" / f"{secrets.token_hex(4)}.demo"
    async with locked(file):
        whereabouts = Whereabouts(file, stage)
        whereabouts.note()
        try:
            yield whereabouts
        finally:
            file.unlink()


def running_demo(operator: Settings) -> tuple[Settings, datetime]:
    """The settings that reach its workspace, and the time there. Of several, the last one used."""
    settings = demo_settings(operator, with_model=False)
    running = [each for each in settings.home.glob("run/*.demo") if not is_free(each)]
    if not running:
        raise UserError("No demo is running, and its data goes with it. Start `tellonce demo`.")
    facts = json.loads(max(running, key=lambda each: each.stat().st_mtime).read_text())
    now = datetime.now(UTC) + timedelta(seconds=facts["seconds_ahead"])
    return settings.model_copy(update={"database_url": SecretStr(facts["database_url"])}), now
