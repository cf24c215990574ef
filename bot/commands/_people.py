"""What the commands about one person have in common."""

import re

import click

from kb.errors import UserError


def _checked(_: click.Context, __: click.Parameter, value: str) -> str:
    if not (value.isprintable() and re.fullmatch(r"[UW][A-Z0-9_]+|[^\s@]+@[^\s@]+", value)):
        raise UserError(
            f"{value!r} is no Slack user id and no email address. "
            "Copy the member ID (U… or W…) from the person's Slack profile."
        )
    return value.lower() if "@" in value else value


person_argument = click.argument("identifier", metavar="USER_ID", callback=_checked)


def unknown_person(identifier: str) -> UserError:
    return UserError(
        f"Nothing is stored about {identifier}, so nothing has changed. "
        "Check the id, or give the email address under which their tickets were imported."
    )
