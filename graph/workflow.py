"""The graph, and the two ways to run it: from a new message, and on from a pause."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import pairwise
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from graph.reply_language import replying_in
from graph.services import Services
from graph.state import Contact, Plan, State, language_of, main_ask
from graph.turn.decide import decide, needs_review
from graph.turn.hold import announce, hold, human_review
from graph.turn.link import link
from graph.turn.read import read
from graph.turn.recall import recall_memory
from graph.turn.respond import respond, retain_memory
from graph.turn.search import search_db
from kb.cases.reviews import Review

Graph = CompiledStateGraph[State, None, State, State]
Step = Callable[[State], Awaitable[State]]

# Strict: a checkpoint may hold plain data, and nothing that names a class to be built.
_SERIALIZER = JsonPlusSerializer(allowed_msgpack_modules=None)


def build(services: Services) -> Graph:
    """A paused review is stored under these node names, so renaming one would strand it."""
    judge = services.judge
    steps: dict[str, Step] = {
        "recall_memory": partial(recall_memory, services=services),
        "understand": partial(read, judge=judge, chat=services.chat),
        "classify": partial(link, judge=judge),
        "search_db": partial(search_db, judge=judge, chat=services.chat),
        "decide": partial(decide, judge=judge),
        "hold": partial(hold, services=services),
        "human_review": human_review,
        "respond": partial(respond, services=services),
        "retain_memory": partial(retain_memory, services=services),
    }
    graph = StateGraph(State)
    for name, step in steps.items():
        graph.add_node(name, partial(_traced, name=name, step=step), input_schema=State)
    for earlier, following in pairwise(
        [START, "recall_memory", "understand", "classify", "search_db", "decide"]
    ):
        graph.add_edge(earlier, following)
    graph.add_conditional_edges("decide", _after_deciding, ["hold", "respond"])
    graph.add_edge("hold", "human_review")
    graph.add_edge("human_review", "respond")
    graph.add_edge("respond", "retain_memory")
    graph.add_edge("retain_memory", END)
    return graph.compile()


async def _traced(state: State, name: str, step: Step) -> State:
    with replying_in(language_of(state)):
        return {**await step({**state, "path": [*state["path"], name]}), "path": [name]}


async def _after_deciding(state: State) -> str:
    return "hold" if needs_review(state) else "respond"


class Workflow:
    """A turn stores all of its effects at once or none, so only its pause needs a checkpoint."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._graph = build(services)

    async def run(self, contact: Contact) -> Plan:
        """Takes new messages to their end, or to a pause. Raises SupersededError."""
        start: State = {"contact": contact, "path": []}
        state = await self._graph.ainvoke(start, interrupt_before=["human_review"])
        if "review_id" in state:
            await self._pause(contact.turn_id, state["review_id"], state["path"])
        return main_ask(cast(State, state))["plan"]

    async def resume(self, review: Review) -> None:
        """Takes an interrupted turn to its pause and, if the review is decided, on to its end."""
        saver, graph, config = self._for_turn(review.turn_id)
        if review.status == "pending":
            await announce(review, self._services)
        if not (await graph.aget_state(config)).interrupts:  # the review's row is enough
            await saver.adelete_thread(review.turn_id)
            await self._pause(review.turn_id, review.id, [])
        if review.status != "pending":
            await graph.ainvoke(Command(resume=review.status), config, durability="sync")
            await saver.adelete_thread(review.turn_id)

    async def _pause(self, turn_id: str, review_id: int, path: list[str]) -> None:
        _, graph, config = self._for_turn(turn_id)
        await graph.aupdate_state(config, {"review_id": review_id, "path": path}, as_node="hold")
        await graph.ainvoke(None, config, durability="sync")

    def _for_turn(self, turn_id: str) -> tuple[AsyncPostgresSaver, Graph, RunnableConfig]:
        """A saver for each run, since one uses a single connection whatever its pool holds."""
        pool: Any = self._services.db.pool
        saver = AsyncPostgresSaver(pool, serde=_SERIALIZER)
        config: RunnableConfig = {"configurable": {"thread_id": turn_id}}
        return saver, self._graph.copy({"checkpointer": saver}), config
