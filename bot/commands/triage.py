"""`tellonce triage`: what the bot would do with each message in a file."""

import asyncio
import json
from typing import Annotated, BinaryIO, Literal

import click
from pydantic import BaseModel, Field, ValidationError

from bot.judging import open_judging
from bot.resources import open_database
from bot.settings import load_settings
from graph.triage import Advice
from kb.errors import UserError
from kb.text import storable

MAX_BYTES = 50_000_000
MAX_HISTORY = 200


class Remark(BaseModel):
    speaker: Literal["customer", "bot"] = Field(alias="from")
    text: str


class Line(BaseModel):
    text: str
    product: str | None = None
    history: Annotated[list[str], Field(max_length=MAX_HISTORY)] | None = None
    earlier: Annotated[list[Remark], Field(max_length=MAX_HISTORY)] | None = None

    @property
    def advice(self) -> Advice | None:
        """Until the bot has spoken, there is nothing to give a verdict on."""
        fixes = self._said_by("bot")
        return Advice(self._said_by("customer"), fixes[-1]) if fixes else None

    def _said_by(self, speaker: str) -> list[str]:
        return [remark.text for remark in self.earlier or () if remark.speaker == speaker]


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Judge each line of a JSON Lines FILE, storing and posting nothing.

    A line holds "text", and may hold "product", "history" (earlier reports) and "earlier" (the
    thread so far, as objects with "text" and "from": "customer" or "bot"). Both are oldest first.
    """
    asyncio.run(_triage(_read(file)))


def _read(file: BinaryIO) -> list[Line]:
    """All of it is checked first, so that a bad line gives no output at all."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(
            f"{file.name} is over {MAX_BYTES // 10**6} MB. Split it into smaller files."
        )
    numbered = enumerate(data.splitlines(), start=1)
    return [
        _parse(line, f"{file.name}, line {number}") for number, line in numbered if line.strip()
    ]


def _parse(line: bytes, place: str) -> Line:
    try:
        return Line.model_validate_json(storable(json.dumps(json.loads(line), ensure_ascii=False)))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{first['loc'][0]}: {first['msg']}" if first["loc"] else first["msg"]
    except ValueError:
        cause = "it is not JSON in UTF-8"
    raise UserError(f'{place}: {cause}. Write one object a line, such as {{"text": "No power"}}.')


async def _triage(lines: list[Line]) -> None:
    settings = load_settings()
    async with open_database(settings) as db, open_judging(settings, db) as judging:
        for line in lines:
            judged = await judging.triage(line.text, line.product, line.history or (), line.advice)
            click.echo(json.dumps(judged))
