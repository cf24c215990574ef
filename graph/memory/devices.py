"""Which of a customer's devices a message speaks of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from graph.language.products import in_full, model_in, product_in, same_kind, serial_in
from kb.cases import devices
from kb.cases.devices import Device
from kb.db import Connection

_READ_CHARACTERS = 2000


@dataclass(frozen=True)
class Mention:
    text: str
    kind: str | None
    model: str | None
    serial: str | None

    @classmethod
    def within(cls, text: str) -> Self:
        opening = text[:_READ_CHARACTERS]
        return cls(opening, product_in(opening), model_in(opening), serial_in(opening))

    def candidates(self, owned: Sequence[Device]) -> list[Device]:
        """None for a new device or for none at all; several if the words fit more than one."""
        of_kind = [device for device in owned if same_kind(self.kind, device.kind)]
        words = _words(self.text[:_READ_CHARACTERS]) | _words(self.serial)
        if by_serial := [d for d in of_kind if d.serial and _words(d.serial) <= words]:
            return by_serial
        possible = [device for device in of_kind if not (self.serial and device.serial)]
        if self.model:
            same = [device for device in possible if _same_model(self.model, device.model)]
            return same or [device for device in possible if self.kind and not device.model]
        # "The Dell" is no model, but it picks out a Dell XPS.
        named = [d for d in possible if any(map(_is_a_name, _words(d.model) & words))]
        return named or (possible if self.kind else [])

    def rules_out(self, owned: Sequence[Device]) -> set[int]:
        """The devices that these words cannot mean."""
        candidates = self.candidates(owned)
        if not (candidates or self.model or self.serial):
            return set()
        return {device.id for device in owned if device not in candidates}

    def differs_from(self, other: Self) -> bool:
        if self.serial and other.serial:
            return self.serial != other.serial
        return bool(self.model and other.model) and not _same_model(self.model, other.model)


def _words(text: str | None) -> set[str]:
    return set(re.findall(r"[\w-]+", (text or "").lower()))


def _is_a_name(word: str) -> bool:
    return word.isalpha() and word not in {"air", "go", "max", "mini", "note", "plus", "pro", "x"}


def _same_model(one: str | None, other: str | None) -> bool:
    """One may be a shorter way to say the other: "XPS" or "Dell", and "XPS 13"."""
    names = (_words(in_full(each or "")) for each in (one, other))
    shorter, longer = sorted(names, key=len)
    return bool(shorter) and shorter <= longer


async def record(
    conn: Connection,
    customer_id: UUID,
    device_id: int | None,
    mention: Mention,
    channel: str | None,
) -> int:
    """Adds the device if it is new, and whatever the words tell of its name."""
    device_id = device_id or await devices.add(conn, customer_id, mention.kind or "device")
    if mention.model or mention.serial:
        await devices.name(conn, device_id, mention.model, mention.serial, channel)
    return device_id


async def identify(
    conn: Connection, customer_id: UUID, mention: Mention, channel: str | None
) -> int | None:
    """The one device that the words mean, put on record. None if they leave it open."""
    named = [each.id for each in mention.candidates(await devices.of_customer(conn, customer_id))]
    if len(named) > 1 or not (named or mention.kind):
        return None
    return await record(conn, customer_id, min(named, default=None), mention, channel)
