"""The project that takes the issues: what it asks of a new one, and what the account may do."""

from dataclasses import dataclass
from typing import Self

from bot.outside.calls import OutsideError
from bot.outside.jira import adf
from bot.outside.jira.client import Client, Json
from bot.outside.jira.forms import Filler, Form, lacking, name_of
from bot.outside.tracker import NewIssue

_PERMISSIONS = {
    "BROWSE_PROJECTS": "Browse projects",
    "CREATE_ISSUES": "Create issues",
    "ADD_COMMENTS": "Add comments",
    "TRANSITION_ISSUES": "Transition issues",
    "RESOLVE_ISSUES": "Resolve issues",
}
_PRIORITIES = {"urgent": "Highest", "high": "High", "normal": "Medium", "low": "Low"}


@dataclass(frozen=True)
class Project:
    key: str
    is_service_desk: bool
    issue_type: Json
    form: Form
    filler: Filler

    @classmethod
    async def read(cls, client: Client, key: str, type_name: str | None, given: Json) -> Self:
        me, project = await client.get("myself"), await client.get(f"project/{key}")
        path = f"issue/createmeta/{key}/issuetypes"
        kind = _chosen(await client.listed(path, "issueTypes", "createMetaIssueType"), type_name)
        fields = await client.listed(f"{path}/{kind['id']}", "fields", "results")
        form = {each["fieldId"]: each for each in fields}
        is_service_desk = project.get("projectTypeKey") == "service_desk"
        return cls(key, is_service_desk, kind, form, Filler(given, me["accountId"]))

    def fields_of(self, new: NewIssue) -> Json:
        known = self._known(new)
        always = {key: known[key] for key in ("project", "issuetype", "summary")}
        return always | self.filler.filled(self.form, known, new.reference)

    def guessed(self, new: NewIssue) -> list[str]:
        """The required fields that neither a ticket nor the settings have a value for."""
        keys = lacking(self.form, self._known(new) | self.filler.given)
        return [f"{name_of(self.form[key])} ({key})" for key in keys]

    def made_as(self, new: NewIssue, fields: Json) -> bool:
        """Whether these are the fields of that issue. Not every project has labels."""
        if "labels" in self.form:
            return new.mark in (fields.get("labels") or ())
        return f"[{new.reference}]" in fields["summary"]

    def _known(self, new: NewIssue) -> Json:
        link = ("Open the thread in Slack", new.thread_url) if new.thread_url else None
        known = {
            "project": {"key": self.key},
            "issuetype": {"id": self.issue_type["id"]},
            "summary": f"[{new.reference}] {new.title}",
            "description": adf.document(new.text, link),
            "labels": ["tellonce", new.mark],
        }
        for option in self.form.get("priority", {}).get("allowedValues") or ():
            if name_of(option) == _PRIORITIES[new.priority]:
                known["priority"] = {"id": option["id"]}
        return known


async def missing_permissions(client: Client, key: str) -> list[str]:
    await client.get("myself")  # the next call would take a bad token for an anonymous visitor
    found = await client.get("mypermissions", projectKey=key, permissions=",".join(_PERMISSIONS))
    held = {name for name, each in found["permissions"].items() if each.get("havePermission")}
    return [label for name, label in _PERMISSIONS.items() if name not in held]


def _chosen(types: list[Json], name: str | None) -> Json:
    """The type that the settings name, or else Task, or else the first ordinary one."""
    ordinary = [each for each in types if not (each.get("subtask") or each.get("hierarchyLevel"))]
    named = [each for each in ordinary if name_of(each).lower() == (name or "Task").lower()]
    if fit := named if name else named + ordinary:
        return fit[0]
    names = ", ".join(map(name_of, ordinary)) or "none"
    raise OutsideError(f"TELLONCE_JIRA_ISSUE_TYPE must name a type that the project has ({names})")
