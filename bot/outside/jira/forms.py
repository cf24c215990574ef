"""Filling in the fields that a project requires of a new issue, or of a transition."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.outside.calls import OutsideError
from bot.outside.jira import adf
from bot.outside.jira.client import Json

Form = Mapping[str, Json]  # Jira's description of each field, by the field's id

_SAYS_NOTHING = re.compile(r"\b(other|none|unknown|general|unspecified|n/a)\b", re.IGNORECASE)
_RICH_TEXT = ("description", "environment", "textarea")


@dataclass(frozen=True)
class Filler:
    given: Json  # the operator's values, by field id
    account_id: str

    def filled(self, form: Form, known: Json, text: str) -> Json:
        """What the form takes of the known and given values, and one for each other that it needs.

        Jira refuses a field that is not on the form.
        """
        values = {key: value for key, value in (known | self.given).items() if key in form}
        return values | {key: self._stand_in(key, form[key], text) for key in lacking(form, values)}

    def _stand_in(self, key: str, field: Json, text: str) -> object:
        schema = field.get("schema") or {}
        is_list = schema.get("type") == "array"
        kind = schema.get("items" if is_list else "type")
        options = [each for each in field.get("allowedValues") or () if not each.get("disabled")]
        value: object
        if options:
            value = {"id": max(options, key=lambda o: bool(_SAYS_NOTHING.search(name_of(o))))["id"]}
        elif kind == "user":
            value = {"id": self.account_id}
        elif kind == "string":
            is_rich = (schema.get("custom") or key).endswith(_RICH_TEXT)
            value = adf.document(text) if is_rich else text
        else:
            raise OutsideError(
                f"the required field {field.get('name')} ({key}) needs a value "
                "in TELLONCE_JIRA_FIELDS"
            )
        return [value] if is_list else value


def lacking(form: Form, values: Json) -> list[str]:
    return [
        key
        for key, field in form.items()
        if field.get("required") and not field.get("hasDefaultValue") and key not in values
    ]


def name_of(option: Json) -> str:
    return str(option.get("name") or option.get("value") or "")
