"""The yardstick: our graph on Bolt's and LangGraph's defaults, with keywords and no database."""

import asyncio
import json
import os
from contextlib import suppress
from itertools import count
from typing import Any, TypedDict

from aiohttp import web
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import NotFoundException
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

_KEYWORDS = {"screen": "screen", "charg": "power", "print": "printing", "wifi": "network"}
_FIXES = {"network": "Turn the router off and on again."}


class State(TypedDict, total=False):
    event: dict[str, Any]
    memories: list[str]
    words: str
    category: str
    fix: str | None
    reply: str


def _bank(state: State) -> str:
    return f"{os.getpid()}-{state['event']['user']}"  # each new local Slack uses the same ids


class Steps:
    def __init__(self, slack: AsyncWebClient, memory: Hindsight) -> None:
        self._slack, self._memory, self._numbers = slack, memory, count(1)

    async def recall_memory(self, state: State) -> State:
        with suppress(NotFoundException):
            found = await self._memory.arecall(_bank(state), state["event"]["text"])
            return {"memories": [hit.text for hit in found.results]}
        return {"memories": []}

    async def understand(self, state: State) -> State:
        return {"words": state["event"]["text"].lower()}

    async def classify(self, state: State) -> State:
        found = (category for word, category in _KEYWORDS.items() if word in state["words"])
        return {"category": next(found, "unknown")}

    async def search_db(self, state: State) -> State:
        return {"fix": _FIXES.get(state["category"])}

    async def decide(self, state: State) -> State:
        ticket = f"I've opened TKT-0000-{next(self._numbers):05}."
        return {"reply": " ".join([*state["memories"][:1], state["fix"] or ticket])}

    async def respond(self, state: State) -> State:
        event = state["event"]
        await self._slack.chat_postMessage(
            channel=event["channel"], thread_ts=event["ts"], text=state["reply"]
        )
        return {}

    async def retain_memory(self, state: State) -> State:
        await self._memory.aretain(_bank(state), state["event"]["text"])
        return {}


async def main() -> None:
    slack = AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"])
    steps = Steps(slack, Hindsight(os.environ["HINDSIGHT_URL"], os.environ["HINDSIGHT_API_KEY"]))
    names = [name for name in vars(Steps) if not name.startswith("_")]
    builder = StateGraph(State).add_sequence([(name, getattr(steps, name)) for name in names])
    graph = builder.add_edge(START, names[0]).compile(InMemorySaver())
    app = AsyncApp(client=slack)

    @app.event("message")
    async def on_message(event: dict[str, Any]) -> None:
        if not event.get("subtype"):
            await graph.ainvoke({"event": event}, {"configurable": {"thread_id": event["ts"]}})

    runner = web.AppRunner(app.web_app())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    print(json.dumps({"event": "serving", "port": runner.addresses[0][1]}), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
