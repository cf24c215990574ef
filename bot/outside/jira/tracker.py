"""Jira as the tracker."""

import math
import re
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from http import HTTPStatus
from itertools import count
from typing import Self

from bot.outside.calls import OutsideError
from bot.outside.jira import adf, forms, workflow
from bot.outside.jira.client import Client, Json
from bot.outside.jira.forms import Filler, Form, name_of
from bot.outside.tracker import FOR_CUSTOMER, NewIssue
from bot.settings import Settings
from graph.desk.tracking import MARK, Comment, Issue
from graph.language.secrets import masked
from kb.cases.tickets import Outcome
from kb.errors import UserError
from kb.text import storable

_PERMISSIONS = {
    "BROWSE_PROJECTS": "Browse projects",
    "CREATE_ISSUES": "Create issues",
    "ADD_COMMENTS": "Add comments",
    "TRANSITION_ISSUES": "Transition issues",
    "RESOLVE_ISSUES": "Resolve issues",
}
_REMEDIES = {
    401: "Check TELLONCE_JIRA_EMAIL and TELLONCE_JIRA_TOKEN. A token expires within a year.",
    403: "Give the account access to Jira and to the project.",
    404: "Check TELLONCE_JIRA_URL and TELLONCE_JIRA_PROJECT, and that the account can browse it.",
    429: "Wait a minute, and try again.",
}
_PRIORITIES = {"urgent": "Highest", "high": "High", "normal": "Medium", "low": "Low"}
_MARKED_FOR_CUSTOMER = re.compile(rf"\s*{FOR_CUSTOMER}(?![\w-])[\s:,]*", re.IGNORECASE)
_INTERNAL = {"key": "sd.public.comment", "value": {"internal": True}}  # in a service project
_INDEX_LAG = timedelta(minutes=10)
_CLOCK_SKEW = timedelta(minutes=5)
_GAP_IN_KEYS = 3  # left by issues that were deleted or never made
_MOST_TRANSITIONS = 4
_SAMPLE = NewIssue("tellonce-check", "TKT", "Check", "Check", "normal", None)


@dataclass(frozen=True)
class _Project:
    is_service_desk: bool
    issue_type: Json
    form: Form
    filler: Filler


class Jira:
    def __init__(self, client: Client, key: str, issue_type: str | None, fields: Json) -> None:
        self._client = client
        self._key = key
        self._issue_type = issue_type
        self._fields = fields
        self._known: _Project | None = None

    @classmethod
    def chosen(cls, settings: Settings) -> Self | None:
        url, email, token, key = given = (
            settings.jira_url, settings.jira_email, settings.jira_token, settings.jira_project
        )  # fmt: skip
        if url and email and token and key:
            client = Client(url, email, token.get_secret_value())
            return cls(client, key.upper(), settings.jira_issue_type, settings.jira_fields)
        if any(given):
            name = ("URL", "EMAIL", "TOKEN", "PROJECT")[given.index(None)]
            raise UserError(f"TELLONCE_JIRA_{name} is not set. Jira needs it too.")
        return None

    async def aclose(self) -> None:
        await self._client.aclose()

    async def check(self) -> str:
        try:
            await self._require_permissions()
            project = await self._project()
            await self.prepare(_SAMPLE)
        except OutsideError as error:
            remedy = _REMEDIES.get(error.status, "Check the TELLONCE_JIRA_ settings.")
            raise UserError(f"Jira cannot be used: {error}. {remedy}") from error
        found = (
            f"Each ticket can become an issue of type {name_of(project.issue_type)} in {self._key}."
        )
        unset = forms.lacking(project.form, self._values(project, _SAMPLE) | self._fields)
        names = ", ".join(f"{name_of(project.form[key])} ({key})" for key in unset)
        guessed = f" Required, and guessed unless TELLONCE_JIRA_FIELDS has them: {names}."
        return found + guessed * bool(unset)

    async def prepare(self, new: NewIssue) -> object:
        project = await self._project()
        values = self._values(project, new)
        always = {key: values[key] for key in ("project", "issuetype", "summary")}
        with self._form_in_doubt():
            return always | project.filler.filled(project.form, values, new.reference)

    async def create(self, prepared: object) -> Issue:
        with self._form_in_doubt():
            return self._issue(await self._client.post("issue", {"fields": prepared}))

    async def find(self, new: NewIssue, since: datetime) -> Issue | None:
        """Search lags, but reading by key does not. So the keys that it leaves out are read."""
        is_labelled = "labels" in (await self._project()).form

        def is_it(found: Json) -> bool:
            if is_labelled:
                return new.mark in (found["fields"].get("labels") or ())
            return bool(found["fields"]["summary"].startswith(f"[{new.reference}]"))

        numbers, first = set(), None
        jql = f'project = "{self._key}" ORDER BY created DESC'
        async with aclosing(self._client.search(jql, ["created", "labels", "summary"])) as newest:
            async for found in newest:
                numbers.add(number := int(found["key"].rpartition("-")[2]))
                if datetime.fromisoformat(found["fields"]["created"]) < since - _CLOCK_SKEW:
                    first = number
                    break
                if is_it(found):
                    return self._issue(found)
        last = max(numbers, default=0)
        for number in count(first or max(min(numbers, default=1) - _GAP_IN_KEYS, 1)):
            if number > last + _GAP_IN_KEYS:
                break
            if number not in numbers and (unlisted := await self._numbered(number)):
                if is_it(unlisted):
                    return self._issue(unlisted)
                last = max(last, number)
        return None

    async def read(self, issue_id: str) -> Issue:
        is_service_desk = (await self._project()).is_service_desk
        # The status first, so that a comment that was made with a resolution is never missed.
        found = await self._client.get(f"issue/{issue_id}", fields="status,resolution")
        comments = await self._client.listed(f"issue/{issue_id}/comment", "comments")
        status, resolution = found["fields"]["status"], found["fields"].get("resolution")
        closed = workflow.is_done(status)
        return replace(
            self._issue(found),
            closed=closed,
            outcome=workflow.outcome_of(status, resolution) if closed else None,
            comments=[_comment(each, is_service_desk) for each in comments],
        )

    async def comment(self, issue_id: str, text: str) -> None:
        body = {"body": adf.document(text), "properties": [_INTERNAL]}
        await self._client.post(f"issue/{issue_id}/comment", body)

    async def close(self, issue_id: str, outcome: Outcome | None) -> None:
        """A workflow may reach its end only by way of other statuses."""
        passed: list[str] = []
        for _ in range(_MOST_TRANSITIONS):
            transitions = await self._transitions(issue_id)
            if end := workflow.to_close(transitions, outcome):
                return await self._make(issue_id, end, outcome)
            if (step := workflow.to_open(transitions, passed)) is None:
                break
            await self._make(issue_id, step, outcome)
            passed.append(step["to"]["id"])
        raise OutsideError("no transition closes the issue")

    async def reopen(self, issue_id: str) -> None:
        if (step := workflow.to_open(await self._transitions(issue_id))) is None:
            raise OutsideError("no transition reopens the issue")
        await self._make(issue_id, step, None)

    async def revised(self, within: timedelta) -> dict[str, str]:
        # A span, since JQL reads a date in the account's own time zone.
        minutes = math.ceil((within + _INDEX_LAG) / timedelta(minutes=1))
        jql = f'project = "{self._key}" AND updated >= -{minutes}m ORDER BY created ASC'
        found = self._client.search(jql, ["updated"])
        return {each["id"]: each["fields"]["updated"] async for each in found}

    async def _project(self) -> _Project:
        if self._known is None:
            me = await self._client.get("myself")
            project = await self._client.get(f"project/{self._key}")
            path = f"issue/createmeta/{self._key}/issuetypes"
            kind = self._choose(
                await self._client.listed(path, "issueTypes", "createMetaIssueType")
            )
            fields = await self._client.listed(f"{path}/{kind['id']}", "fields", "results")
            self._known = _Project(
                project.get("projectTypeKey") == "service_desk",
                kind,
                {each["fieldId"]: each for each in fields},
                Filler(self._fields, me["accountId"]),
            )
        return self._known

    @contextmanager
    def _form_in_doubt(self) -> Iterator[None]:
        """After a refusal the form is read again, since an administrator may have changed it."""
        try:
            yield
        except OutsideError as error:
            if not (error.doubt_seconds or error.rest_seconds):
                self._known = None
            raise

    def _choose(self, types: list[Json]) -> Json:
        """The type that the settings name, or else Task, or else the first ordinary one."""
        ordinary = [t for t in types if not (t.get("subtask") or t.get("hierarchyLevel"))]
        wanted = (self._issue_type or "Task").lower()
        named = [each for each in ordinary if name_of(each).lower() == wanted]
        if fit := named or (not self._issue_type and ordinary):
            return fit[0]
        names = ", ".join(map(name_of, ordinary)) or "none"
        raise OutsideError(f"TELLONCE_JIRA_ISSUE_TYPE must name one of the project's ({names})")

    def _values(self, project: _Project, new: NewIssue) -> Json:
        link = ("Open the thread in Slack", new.thread_url) if new.thread_url else None
        priorities = project.form.get("priority", {}).get("allowedValues") or ()
        return {
            "project": {"key": self._key},
            "issuetype": {"id": project.issue_type["id"]},
            "summary": f"[{new.reference}] {new.title}",
            "description": adf.document(new.text, link),
            "labels": ["tellonce", new.mark],
        } | {
            "priority": {"id": each["id"]}
            for each in priorities
            if name_of(each) == _PRIORITIES[new.priority]
        }

    def _issue(self, found: Json) -> Issue:
        return Issue(str(found["id"]), found["key"], f"{self._client.url}/browse/{found['key']}")

    async def _numbered(self, number: int) -> Json | None:
        try:
            return await self._client.get(f"issue/{self._key}-{number}", fields="labels,summary")
        except OutsideError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            return None

    async def _transitions(self, issue_id: str) -> list[Json]:
        found = await self._client.get(f"issue/{issue_id}/transitions", expand="transitions.fields")
        return [each for each in found["transitions"] if each.get("isAvailable", True)]

    async def _make(self, issue_id: str, transition: Json, outcome: Outcome | None) -> None:
        form = transition.get("fields") or {}
        resolutions = form.get("resolution", {}).get("allowedValues") or ()
        resolution = workflow.is_done(transition["to"]) and workflow.best_for(outcome, resolutions)
        known = {"resolution": {"id": resolution["id"]}} if resolution else {}
        fields = (await self._project()).filler.filled(form, known, "Tellonce")
        body = {"transition": {"id": transition["id"]}} | ({"fields": fields} if fields else {})
        await self._client.post(f"issue/{issue_id}/transitions", body)

    async def _require_permissions(self) -> None:
        await self._client.get("myself")
        found = await self._client.get(
            "mypermissions", projectKey=self._key, permissions=",".join(_PERMISSIONS)
        )
        held = {key for key, each in found["permissions"].items() if each.get("havePermission")}
        if missing := [name for key, name in _PERMISSIONS.items() if key not in held]:
            raise UserError(
                f"In {self._key}, the account lacks: {', '.join(missing)}. "
                "Grant them in the project's permission scheme."
            )


def _comment(found: Json, is_service_desk: bool) -> Comment:
    """`jsdPublic` means "Reply to customer" in a service project, and is always true elsewhere."""
    text = storable(adf.text_of(found.get("body") or {}))
    marked = _MARKED_FOR_CUSTOMER.match(text)
    words = masked(text[marked.end() if marked else 0 :]).strip()
    is_reply = is_service_desk and found.get("jsdPublic") is True
    is_private = found.get("visibility") or found.get("jsdPublic") is False
    is_ours = MARK.search(text.partition("\n")[0])
    if words and (marked or is_reply) and not (is_private or is_ours):
        return Comment(found["id"], words, for_customer=True)
    return Comment(found["id"], text, for_customer=False)
