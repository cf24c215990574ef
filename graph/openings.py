"""A reply's opening: the template that the records give, reworded by the engine."""

from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from graph import wording
from graph.engines.base import Brief, Memory, Reading
from graph.products import same_kind
from graph.services import Judge
from graph.state import KnownCase, Line, State, subject_case, text_of

_LINES_IN_A_PROMPT = 12


@dataclass(frozen=True)
class Opening:
    text: str
    bare: str  # the same with nothing quoted, for when what it quotes may no longer be said
    quotes: list[UUID] = field(default_factory=list)


def template(state: State) -> Opening:
    reading, subject, plan, case = (
        state["reading"],
        state["subject"],
        state["plan"],
        subject_case(state),
    )
    if case and plan["returning"]:
        text, quoted = wording.return_of(case, subject["frustration"], quoting=True)
        bare, _ = wording.return_of(case, subject["frustration"], quoting=False)
        return Opening(text, bare, [UUID(line["id"]) for line in quoted])
    asked = case["questions_asked"] if case else 0
    text = "Thank you." if asked else wording.sympathy(reading, subject["frustration"])
    if plan["action"] == "clarify":
        text = wording.join(text, wording.question(reading, asked, subject["which_device"]))
    return Opening(text, text)


async def compose(
    state: State, judge: Judge, route: Literal["clarify", "answer", "ticket", "review"]
) -> Opening:
    opening, lines = template(state), _recalled_lines(state)
    # A question that names devices is exact, and a flood must not cost a model call a message.
    if state["contact"]["flooding"] or state["subject"]["which_device"]:
        return opening
    case = subject_case(state)
    own_ticket = [case["ticket"]["reference"]] if case and case["ticket"] else []
    brief = Brief(
        route=route,
        text=text_of(state["contact"]),
        template=opening.text,
        frustration=state["subject"]["frustration"],
        recurring=state["plan"]["returning"],
        memories=[
            Memory(each["kind"], each["text"], each["date"], each["ticket"]) for each in lines
        ],
        tickets=list({*own_ticket, *(line["ticket"] for line in lines if line["ticket"])}),
    )
    text = await judge.engine.write(brief)
    if text == opening.text:
        return opening
    # A model may have used any line that it was shown.
    return Opening(text, opening.bare, [*opening.quotes, *(UUID(line["id"]) for line in lines)])


def recalled_entry_ids(state: State) -> list[str]:
    """What staff are shown as recalled: the matching case, or else Hindsight's related hits."""
    case, recollection = subject_case(state), state["recollection"]
    if case:
        return case["entry_ids"]
    related = [each for each in recollection["cases"] if _is_related(each, state["reading"])]
    on_record = {entry_id for each in related for entry_id in each["entry_ids"]}
    return [hit for hit in recollection["hits"] if hit in on_record][:3]


def _is_related(case: KnownCase, reading: Reading) -> bool:
    """Hindsight always has a nearest hit, however far away it is."""
    if case["product"] and reading["product"]:
        return same_kind(case["product"], reading["product"])
    return case["category"] == reading["category"] != "unknown"


def _recalled_lines(state: State) -> list[Line]:
    case, recollection = subject_case(state), state["recollection"]
    lines = {line["id"]: line for each in recollection["cases"] for line in each["lines"]}
    wanted = [*(line["id"] for line in (case["lines"] if case else [])), *recollection["hits"]]
    return [lines[each] for each in dict.fromkeys(wanted) if each in lines][:_LINES_IN_A_PROMPT]
