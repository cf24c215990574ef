"""What the benchmark's people write. Few texts repeat, so that no cache flatters the bot."""

from collections.abc import Iterator
from itertools import cycle, product
from random import Random

DEVICES = ("laptop", "phone", "tablet", "monitor", "desktop")
FAULTS = (
    "has a cracked screen",
    "will not turn on",
    "shuts down by itself",
    "makes a loud grinding noise",
    "shows a green line down the middle",
    "has a loose USB socket",
    "has no sound",
    "freezes all the time",
)
_WHEN = ("since Monday", "since the move", "as of this morning", "since last week", "today")
_WHO = ("Can someone look?", "Please help.", "What should I do?", "I need it for work.")
_PLANS = ("lunch", "coffee", "a walk", "the quiz", "football", "drinks", "pizza", "the cinema")


def complaints(seed: int = 0) -> Iterator[str]:
    texts = [
        f"My {d} {f} {when}. {who}" for d, f, when, who in product(DEVICES, FAULTS, _WHEN, _WHO)
    ]
    Random(seed).shuffle(texts)
    return cycle(texts)


def questions() -> Iterator[str]:
    """The demo's handbook answers them."""
    asked = ("How long is the warranty on", "What warranty do you give on", "Do you guarantee")
    kinds = product(asked, DEVICES, ("repair", "screen repair", "battery replacement"))
    return (f"{words} a {device} {work}?" for words, device, work in kinds)


def one_fault() -> Iterator[str]:
    return (f"The scanner near desk {number} makes a loud noise." for number in range(10**6))


def chatter() -> Iterator[str]:
    hours = [f"{hour}:{minute:02}" for hour in range(1, 13) for minute in range(60)]
    return cycle(f"Anyone for {plan} at {hour}?" for hour, plan in product(hours, _PLANS))
