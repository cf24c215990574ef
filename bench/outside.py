"""The other systems of a chaos run: a model, and a receiver of webhooks and a Jira that fail."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from bench.tally import Tally
from bot.background import in_background
from tests.support.gemini import MARKED, GeminiStandIn
from tests.support.jira import JiraStandIn
from tests.support.outside import as_environment
from tests.support.webhooks import WebhookReceiver

_MODEL_SECONDS = 0.2
_INDEX_LAG_SECONDS = 30
_FAILING_SHARE = 0.15
_FAULTS = ("lost", "lost", "500 after", "drop", 429, 503)


@dataclass(frozen=True)
class Outside:
    model: GeminiStandIn
    receiver: WebhookReceiver
    jira: JiraStandIn

    def environment(self) -> dict[str, str]:
        model = {"GOOGLE_API_KEY": "stand-in", "GEMINI_BASE_URL": self.model.url}
        return {**model, **as_environment(self.receiver.settings | self.jira.settings)}

    def upset(self, random: Random) -> None:
        for server in (self.receiver, self.jira):
            server.fault = partial(_now_and_then, random)
        self.jira.fail("create", "lost", "500 after", "drop")  # so that even a small run meets each

    def calm(self) -> None:
        for server in (self.receiver, self.jira):
            server.fault = lambda: None

    def count(self, tally: Tally, references: Collection[str]) -> None:
        """A webhook that comes again under the same id is no double."""
        for reference in references:
            tally.expect("webhooks", 1, self.receiver.types_for(reference).count("ticket.opened"))
            tally.expect("issues", 1, len(self.jira.issues_for(reference)))

    def happened(self) -> dict[str, int]:
        return {
            "model calls": len(self.model.calls),
            **Counter(f"receiver {fault}" for fault in self.receiver.faults_dealt),
            "webhooks repeated": len(self.receiver.deliveries) - len(self.receiver.events),
            **Counter(f"Jira {fault}" for fault in self.jira.faults_dealt),
            "requests against Jira's specification": len(self.jira.violations),
        }


@asynccontextmanager
async def open_outside() -> AsyncIterator[Outside]:
    with GeminiStandIn(_MODEL_SECONDS) as model:
        model.usual = MARKED
        async with WebhookReceiver() as receiver, JiraStandIn() as jira, in_background(_lag(jira)):
            jira.page_size = 100
            yield Outside(model, receiver, jira)


async def _lag(jira: JiraStandIn) -> None:
    while True:
        jira.freeze_index()
        await asyncio.sleep(_INDEX_LAG_SECONDS)


def _now_and_then(random: Random) -> object:
    return random.choice(_FAULTS) if random.random() < _FAILING_SHARE else None
