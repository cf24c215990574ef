"""The graph, and the two ways to run it: from a new message, and on from a pause."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from graph.desk.reviews import announce_plainly
from graph.nodes.classify import classify
from graph.nodes.decide import decide, needs_review
from graph.nodes.hold import hold, human_review
from graph.nodes.recall import recall_memory
from graph.nodes.respond import respond, retain_memory
from graph.nodes.search import search_db
from graph.nodes.understand import understand
from graph.services import Services
from graph.state import Contact, Plan, State
from kb import checkpoints
from kb.reviews import Review

Graph = CompiledStateGraph[State, None, State, State]
Step = Callable[[State], Awaitable[State]]

# Strict: a checkpoint may hold plain data, and nothing that names a class to be built.
_SERIALIZER = JsonPlusSerializer(allowed_msgpack_modules=None)


def build(services: Services) -> Graph:
    """A paused review is stored under these node names, so renaming one would strand it."""
    judge = services.judge
    steps: dict[str, Step] = {
        "recall_memory": partial(recall_memory, services=services),
        "understand": partial(understand, judge=judge, chat=services.chat),
        "classify": partial(classify, judge=judge),
        "search_db": partial(search_db, judge=judge),
        "decide": partial(decide, judge=judge),
        "hold": partial(hold, services=services),
        "human_review": human_review,
        "respond": partial(respond, services=services),
        "retain_memory": partial(retain_memory, services=services),
    }
    graph = StateGraph(State)
    for name, step in steps.items():
        graph.add_node(name, partial(_traced, name=name, step=step), input_schema=State)
    graph.add_edge(START, "recall_memory")
    graph.add_edge("recall_memory", "understand")
    graph.add_edge("understand", "classify")
    graph.add_edge("classify", "search_db")
    graph.add_edge("search_db", "decide")
    graph.add_conditional_edges("decide", _after_deciding, ["hold", "respond"])
    graph.add_edge("hold", "human_review")
    graph.add_edge("human_review", "respond")
    graph.add_edge("respond", "retain_memory")
    graph.add_edge("retain_memory", END)
    return graph.compile()


async def _traced(state: State, name: str, step: Step) -> State:
    return {**await step({**state, "path": [*state["path"], name]}), "path": [name]}


async def _after_deciding(state: State) -> str:
    return "hold" if needs_review(state) else "respond"


class Workflow:
    def __init__(self, services: Services) -> None:
        self._db = services.db
        self._office = services.office
        self._graph = build(services)

    async def run(self, contact: Contact) -> Plan:
        """Takes new messages to their end, or to a pause. Raises SupersededError."""
        # Up to `hold`, a turn stores all of its effects at once or none, so a crash only means
        # starting again, and it needs no checkpoint. From `hold` on, every step needs one.
        state = await self._graph.ainvoke(
            {"contact": contact, "path": []}, interrupt_before=["hold"]
        )
        if "customer_id" not in state:
            graph, config = self._for_turn(contact["turn_id"])
            try:
                await graph.aupdate_state(config, state, as_node="decide")
                await graph.ainvoke(None, config, durability="sync")
            finally:
                await self._tidy(contact["turn_id"])
        plan: Plan = state["plan"]
        return plan

    async def resume(self, review: Review) -> None:
        """Takes an interrupted turn to its pause and, if the review is decided, on to its end."""
        graph, config = self._for_turn(review.turn_id)
        if not (await graph.aget_state(config)).next:
            # Its checkpoint is lost, as after a partial restore. The review's row is enough.
            lost: State = {"review_id": review.id, "path": []}
            await graph.aupdate_state(config, lost, as_node="hold")
            async with self._db.transaction() as conn:
                await announce_plainly(conn, self._office, review)
        if not (await graph.aget_state(config)).interrupts:
            await graph.ainvoke(None, config, durability="sync")
        if review.status != "pending":
            await graph.ainvoke(Command(resume=review.status), config, durability="sync")
        await self._tidy(review.turn_id)

    def _for_turn(self, turn_id: str) -> tuple[Graph, RunnableConfig]:
        return self._graph.copy({"checkpointer": self._saver()}), {
            "configurable": {"thread_id": turn_id}
        }

    def _saver(self) -> AsyncPostgresSaver:
        """One for each run: a saver uses one connection at a time, whatever the pool holds."""
        pool: Any = self._db.pool
        return AsyncPostgresSaver(pool, serde=_SERIALIZER)

    async def _tidy(self, turn_id: str) -> None:
        """Checkpoints hold customers' words, so only what a pause needs is kept."""
        async with self._db.connection() as conn:
            paused = not await checkpoints.delete_unless_paused(conn, turn_id)
        if paused:
            await self._saver().aprune([turn_id])
