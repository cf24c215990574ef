"""The words of a message that take a call to Slack, and so wait for its turn."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence

from bot.slack import files
from bot.slack.client import SlackClient
from bot.slack.inbound import fit_to_store
from graph.language.phrases import as_mention
from kb.cases.entries import File

_MENTION = re.compile(r"<([@#])([A-Z][A-Z0-9_]+)>")
_MOST_NAMES = 10
_MOST_FILES = 5
_NAMELESS = {"@": "someone", "#": "channel"}

NameOf = Callable[[str], Awaitable[str | None]]


async def completed(slack: SlackClient, name_of: NameOf, text: str, shared: Sequence[File]) -> str:
    """With names for its ids, and its files in full. What Slack won't give is done without."""
    unread = [file["id"] for file in shared if file.get("unread")][:_MOST_FILES]
    text, read = await asyncio.gather(
        _with_names(text, name_of), asyncio.gather(*(files.read(slack, each) for each in unread))
    )
    for preview, whole in filter(None, read):
        held = fit_to_store(preview)
        text = text.replace(held, whole, 1) if held and held in text else f"{text}\n{whole}"
    return fit_to_store(text.strip()) if any(read) else text


def nameless(text: str) -> str:
    """For words that cannot wait for Slack to name their ids."""
    return _MENTION.sub(lambda mention: as_mention(_NAMELESS[mention[1]], mention[1]), text)


async def _with_names(text: str, name_of: NameOf) -> str:
    ids = list(dict.fromkeys(id_ for _, id_ in _MENTION.findall(text)))[:_MOST_NAMES]
    names = dict(zip(ids, await asyncio.gather(*map(name_of, ids)), strict=True))

    def named(mention: re.Match[str]) -> str:
        sign, id_ = mention.groups()
        return as_mention(names.get(id_) or _NAMELESS[sign], sign)

    return _MENTION.sub(named, text)
