"""Who may hear a memory. Every reply and every prompt gets its memories through this rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from kb import channels
from kb.db import Connection
from kb.entries import Entry


@dataclass(frozen=True)
class Listeners:
    """The people who can read one channel."""

    channel: str | None
    audience: str
    public_channels: frozenset[str]  # of the channels in question, those that are public now

    @classmethod
    async def of(
        cls, conn: Connection, channel: str | None, audience: str, sources: Iterable[str | None]
    ) -> Self:
        elsewhere = {source for source in sources if source and source != channel}
        public = await channels.public_among(conn, elsewhere) if elsewhere else []
        return cls(channel, audience, frozenset(public))

    def may_hear(self, entry: Entry) -> bool:
        if entry.kind == "note" or entry.wrong:
            return False
        return self.may_hear_from(entry.channel, entry.said_in_public)

    def may_hear_from(self, source: str | None, said_in_public: bool = False) -> bool:
        if self.audience == "dm" or (source is not None and source == self.channel):
            return True
        # Public both then and now: a channel can be closed or opened after the words were said.
        public = said_in_public and source in self.public_channels
        return public and self.audience in ("public", "private")
