"""Jira as the tracker."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Self

from bot.outside.calls import OutsideError
from bot.outside.jira import adf, recent, workflow
from bot.outside.jira.client import Client, Json
from bot.outside.jira.forms import name_of
from bot.outside.jira.project import Project, missing_permissions
from bot.outside.tracker import FOR_CUSTOMER, NewIssue
from bot.settings import Settings
from graph.desk.tracking import MARK, Comment, Issue
from graph.language.secrets import masked
from kb.cases.tickets import Outcome
from kb.errors import UserError
from kb.text import storable

_REMEDIES = {
    401: "Check TELLONCE_JIRA_EMAIL and TELLONCE_JIRA_TOKEN, which may have expired.",
    403: "Give the account access to Jira and to the project.",
    404: "Check TELLONCE_JIRA_URL and TELLONCE_JIRA_PROJECT, and that the account can browse it.",
    429: "Wait a minute, and try again.",
}
_SAMPLE = NewIssue("mark", "reference", "title", "text", "normal", None)
_MARKED_FOR_CUSTOMER = re.compile(rf"\s*{FOR_CUSTOMER}(?![\w-])[\s:,]*", re.IGNORECASE)
_INTERNAL = {"key": "sd.public.comment", "value": {"internal": True}}  # in a service project
_INDEX_LAG = timedelta(minutes=10)


class Jira:
    def __init__(self, client: Client, key: str, issue_type: str | None, fields: Json) -> None:
        self._client = client
        self._key = key
        self._issue_type = issue_type
        self._fields = fields
        self._known: Project | None = None
        # Kept between attempts, or an issue that cannot be closed would go round for ever.
        self._statuses_passed: defaultdict[str, set[str]] = defaultdict(set)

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
            if missing := await missing_permissions(self._client, self._key):
                raise UserError(
                    f"In {self._key}, the account lacks: {', '.join(missing)}. "
                    "Grant them in the project's permission scheme."
                )
            project = await self._project()
            project.fields_of(_SAMPLE)
        except OutsideError as error:
            remedy = _REMEDIES.get(error.status, "Check the TELLONCE_JIRA_ settings.")
            raise UserError(f"Jira cannot be used: {error}. {remedy}") from error
        found = f"Tickets become issues of type {name_of(project.issue_type)} in {self._key}."
        if guessed := ", ".join(project.guessed(_SAMPLE)):
            return f"{found} Required, and guessed unless TELLONCE_JIRA_FIELDS has them: {guessed}."
        return found

    async def prepare(self, new: NewIssue) -> object:
        with self._minding_the_form():
            return (await self._project()).fields_of(new)

    async def create(self, prepared: object) -> Issue:
        with self._minding_the_form():
            return self._issue(await self._client.post("issue", {"fields": prepared}))

    async def find(self, new: NewIssue, since: datetime) -> Issue | None:
        project = await self._project()
        async with aclosing(recent.made_since(self._client, self._key, since)) as issues:
            async for found in issues:
                if project.made_as(new, found["fields"]):
                    return self._issue(found)
        return None

    async def read(self, issue_id: str) -> Issue:
        project = await self._project()
        # The status first, so that a comment that was made with a resolution is never missed.
        found = await self._client.get(f"issue/{issue_id}", fields="status,resolution")
        comments = await self._client.listed(f"issue/{issue_id}/comment", "comments")
        status, resolution = found["fields"]["status"], found["fields"].get("resolution")
        closed = workflow.is_done(status)
        return replace(
            self._issue(found),
            closed=closed,
            outcome=workflow.outcome_of(status, resolution) if closed else None,
            comments=[_comment(each, project) for each in comments],
        )

    async def comment(self, issue_id: str, text: str) -> None:
        body = {"body": adf.document(text), "properties": [_INTERNAL]}
        await self._client.post(f"issue/{issue_id}/comment", body)

    async def close(self, issue_id: str, outcome: Outcome | None) -> None:
        """A workflow may reach its end only by way of other statuses."""
        passed = self._statuses_passed[issue_id]
        while not (end := workflow.to_close(ways := await self._transitions(issue_id), outcome)):
            if (step := workflow.to_open(ways, passed)) is None:
                raise OutsideError("no transition closes the issue")
            await self._make(issue_id, step, outcome)
            passed.add(step["to"]["id"])
        await self._make(issue_id, end, outcome)
        del self._statuses_passed[issue_id]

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

    async def _project(self) -> Project:
        self._known = self._known or await Project.read(
            self._client, self._key, self._issue_type, self._fields
        )
        return self._known

    @contextmanager
    def _minding_the_form(self) -> Iterator[None]:
        """After a refusal it is read again, since an administrator may have changed it."""
        try:
            yield
        except OutsideError as error:
            if not (error.doubt_seconds or error.rest_seconds):
                self._known = None
            raise

    def _issue(self, found: Json) -> Issue:
        return Issue(str(found["id"]), found["key"], f"{self._client.url}/browse/{found['key']}")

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


def _comment(found: Json, project: Project) -> Comment:
    """`jsdPublic` means "Reply to customer" in a service project, and is always true elsewhere."""
    text = storable(adf.text_of(found.get("body") or {}))
    marked = _MARKED_FOR_CUSTOMER.match(text)
    words = text[marked.end() if marked else 0 :].strip()
    is_reply = project.is_service_desk and found.get("jsdPublic") is True
    is_private = found.get("visibility") or found.get("jsdPublic") is False
    is_ours = MARK.search(text.partition("\n")[0])
    if words and (marked or is_reply) and not (is_private or is_ours):
        return Comment(found["id"], masked(words), for_customer=True)
    return Comment(found["id"], text, for_customer=False)
