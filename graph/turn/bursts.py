"""Which of a customer's waiting messages make one turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from graph.engines.reading import EarlierProblem, LocalEngine, Message, Reading
from graph.memory.devices import Mention
from kb.messaging.inbox import Item


@dataclass(frozen=True)
class Burst:
    items: list[Item]  # all are settled by the turn
    kept: list[Item]  # without the small talk that came first
    lead: Item


async def first_burst(
    waiting: Sequence[Item], engine: LocalEngine, window: timedelta, flooding: bool
) -> Burst:
    run = _unbroken_run(waiting, max(window, timedelta(minutes=1)) if flooding else window)
    if len(run) == 1:
        return Burst(run, run, run[0])
    read: list[tuple[Item, Reading]] = []
    for item in run:
        reading = await engine.read(Message(item.text or ""), [])
        if read and not await _belongs(engine, read, item, reading, flooding):
            break
        read.append((item, reading))
    lead = max(read, key=lambda pair: _weight(*pair))[0]
    kept = [item for item, seen in read if item.at >= lead.at or seen.intent != "chatter"]
    return Burst([item for item, _ in read], kept, lead)


def _unbroken_run(waiting: Sequence[Item], window: timedelta) -> list[Item]:
    """The oldest message, and those that follow it quickly in the same conversation."""
    first, *rest = waiting
    run = [first]
    for item in rest if _is_plain(first) else []:
        threads = {first.thread_ts, *(each.ts for each in run)}
        same_place = item.channel == first.channel and item.thread_ts in threads
        if not (same_place and _is_plain(item) and item.at - run[-1].at < window):
            break
        run.append(item)
    return run


def _is_plain(item: Item) -> bool:
    return not (item.deleted or item.stated_intent or item.action)


async def _belongs(
    engine: LocalEngine,
    read: list[tuple[Item, Reading]],
    item: Item,
    reading: Reading,
    flooding: bool,
) -> bool:
    so_far = "\n".join(each.text or "" for each, _ in read)
    if Mention.within(so_far).differs_from(Mention.within(item.text or "")):
        return False
    lead = max(read, key=lambda pair: _weight(*pair))[1]
    if flooding:
        return not (lead.hold or reading.hold)
    if lead.intent in ("chatter", "fragment"):
        return True
    if not lead.is_complaint or reading.intent in ("status", "history", "fixed"):
        return False
    product = next((seen.product for _, seen in read if seen.product), None)
    problem = EarlierProblem(so_far, product, "unknown" if lead.vague else lead.category)
    return await engine.adds_detail(item.text or "", reading, problem)


def _weight(item: Item, reading: Reading) -> tuple[bool, bool, bool, bool]:
    """The first of the weightiest leads: a hold, a stated fault, a complaint, then any point."""
    complains = reading.is_complaint or bool(item.files)
    has_a_point = reading.intent not in ("chatter", "fragment")
    return reading.hold is not None, complains and not reading.vague, complains, has_a_point
