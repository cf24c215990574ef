"""What supervisors set for a company in App Home: its name, account owner and response targets."""

from dataclasses import replace
from enum import StrEnum

from bot.interaction import Interaction
from bot.registry import Registry
from bot.slack import blocks
from bot.slack.blocks import Block
from bot.slack.markup import label, mention, snippet
from graph.desk.access import RefusedError, require_supervisor
from graph.desk.lifecycle import GoneError
from graph.desk.office import Office
from graph.priorities import PRIORITIES
from kb.cases import companies
from kb.cases.companies import Company, Summary
from kb.text import counted

_LONGEST_NAME = 80
_LONGEST_TARGET_HOURS = 1000
_PEOPLE_SHOWN = 8


class Action(StrEnum):
    EDIT = "company_edit"


def register(app: Registry) -> None:
    app.dialog(Action.EDIT, _ask, _save, require_supervisor)


async def _ask(click: Interaction) -> None:
    await click.open(company_dialog(await _company_in_question(click), click.bot.office))


async def _save(form: Interaction) -> None:
    name, owner = " ".join((form.field("name") or "").split()), form.field("owner")
    if not 0 < len(name) <= _LONGEST_NAME:
        raise RefusedError(f"Give it a name of up to {_LONGEST_NAME} characters.", "name")
    if owner and not form.bot.team.is_staff(owner):
        raise RefusedError("Choose a technician or a supervisor.", "owner")
    targets: dict[str, float] = {
        each: _hours(typed, each) for each in PRIORITIES if (typed := form.field(each))
    }
    company = replace(
        await _company_in_question(form),
        name=name,
        account_owner=owner,
        response_hours=targets,
        set_by=form.user,
    )
    async with form.bot.db.connection() as conn:
        await companies.save(conn, company)


async def _company_in_question(interaction: Interaction) -> Company:
    async with interaction.bot.db.connection() as conn:
        if company := await companies.get(conn, interaction.value):
            return company
    raise GoneError


def _hours(typed: str, field: str) -> float:
    try:
        hours = float(typed)
    except ValueError:
        hours = 0
    if not 0 < hours <= _LONGEST_TARGET_HOURS:
        raise RefusedError(
            f"Give a number of hours above 0 and up to {_LONGEST_TARGET_HOURS:,}, such as 0.5.",
            field,
        )
    return hours


def name_of(company: Company) -> str:
    return snippet(company.name or "Unnamed company", _LONGEST_NAME)


def in_brief(company: Company, summary: Summary) -> str:
    owner = company.account_owner
    facts = [
        f"*{name_of(company)}*",
        f"Account owner: {mention(owner)}" if owner else "No account owner",
        counted(summary.cases, "case"),
        f"{summary.open_tickets:,} open",
    ]
    return " · ".join(facts)


def company_row(company: Company, summary: Summary) -> list[Block]:
    others = len(summary.people) - _PEOPLE_SHOWN
    who = [
        mention(*summary.people[:_PEOPLE_SHOWN]),
        f"and {others:,} more" if others > 0 else "",
        *(f"<#{channel}>" for channel in summary.channels[:_PEOPLE_SHOWN]),
    ]
    hours = company.response_hours
    targets = ", ".join(f"{each} {hours[each]:g} h" for each in PRIORITIES[::-1] if each in hours)
    lines = [
        in_brief(company, summary),
        " ".join(filter(None, who)),
        f"Response targets: {targets}" if targets else "The desk's own response targets",
    ]
    edit = blocks.button("Edit", Action.EDIT, company.id)
    return [blocks.section("\n".join(filter(None, lines)), edit)]


def company_dialog(company: Company, office: Office) -> Block:
    owner = company.account_owner
    picker = blocks.person_picker() | ({"initial_user": owner} if owner else {})
    hint = "They get its new tickets, unless they are away or a senior is needed."
    fields = [
        blocks.form_field("name", "Name", blocks.text_box(company.name, multiline=False)),
        blocks.form_field("owner", "Account owner", picker, hint, optional=True),
        *(_target_field(company, priority, office) for priority in PRIORITIES[::-1]),
    ]
    return blocks.form("Company", fields, "Save", Action.EDIT, company.id)


def _target_field(company: Company, priority: str, office: Office) -> Block:
    own, usual = company.response_hours.get(priority), office.targets[priority]
    box = blocks.text_box(f"{own:g}" if own else None, multiline=False)
    hint = f"Business hours to a response. Left empty, it is {usual.total_seconds() / 3600:g}."
    return blocks.form_field(priority, f"{label(priority)} target", box, hint, optional=True)
