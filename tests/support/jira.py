"""A loopback stand-in for one project of Jira Cloud. It has never been compared with the service.

It refuses what the specification does not allow, and notes each such request in `violations`.
Its pages are short, its search gives only the fields asked for, and its index can be frozen.
"""

import json
import re
from base64 import b64encode
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

from aiohttp import web
from jsonschema import Draft202012Validator

from tests.support import jira_spec
from tests.support.loopback import Loopback

EMAIL, TOKEN, PROJECT = "bot@example.com", "jira-token", "ITS"
PERMISSIONS = (
    "BROWSE_PROJECTS", "CREATE_ISSUES", "ADD_COMMENTS", "TRANSITION_ISSUES", "RESOLVE_ISSUES",
)  # fmt: skip
_SIGNED_IN = f"Basic {b64encode(f'{EMAIL}:{TOKEN}'.encode()).decode()}"
_JQL = re.compile(
    r'project = "(?P<project>\w+)"(?: AND updated >= -(?P<minutes>\d+)m)?'
    r" ORDER BY created (?P<order>ASC|DESC)"
)
_CATEGORIES = {"To Do": "new", "In Progress": "indeterminate", "In Review": "indeterminate"}


def field_of(key, kind, *options, required=False, name=None, **schema):
    allowed = [{"id": str(n), "name": each} for n, each in enumerate(options, 1)]
    return {
        "fieldId": key,
        "key": key,
        "name": name or key.capitalize(),
        "required": required,
        "hasDefaultValue": False,
        "operations": ["set"],
        "schema": {"type": kind, **schema},
    } | ({"allowedValues": allowed} if allowed else {})


RESOLUTION = field_of(
    "resolution", "resolution", "Won't Do", "Duplicate", "Done", "Cannot Reproduce", required=True
)


def document(text):
    paragraph = {"type": "paragraph", "content": [{"type": "text", "text": text}]}
    return {"type": "doc", "version": 1, "content": [paragraph]}


def words_in(node):
    return " ".join(filter(None, [node.get("text"), *map(words_in, node.get("content", ()))]))


def _now():
    return datetime.now(UTC)


def _spelt(moment):
    return f"{moment:%Y-%m-%dT%H:%M:%S}.{moment.microsecond // 1000:03}+0000"


def _status(name):
    return {"id": name, "name": name, "statusCategory": {"key": _CATEGORIES.get(name, "done")}}


@dataclass
class StoredIssue:
    id: str
    key: str
    fields: dict
    status: str = "To Do"
    resolution: str | None = None
    comments: list = field(default_factory=list)
    moves: list = field(default_factory=list)  # the statuses that the API's caller has moved it to
    created: datetime = field(default_factory=_now)
    updated: datetime = field(default_factory=_now)

    @property
    def said(self):
        return [words_in(each["body"]) for each in self.comments]

    def comment(self, text, **more):
        body = document(text) if isinstance(text, str) else text
        number = f"{self.id}{len(self.comments):03}"
        self.comments.append({"id": number, "body": body, "jsdPublic": True} | more)
        self._touch()

    def move(self, status, resolution=None):
        self.status, self.resolution = status, resolution
        self._touch()

    def shown(self, wanted):
        fields = self.fields | {
            "status": _status(self.status),
            "resolution": self.resolution and {"name": self.resolution},
            "created": _spelt(self.created),
            "updated": _spelt(self.updated),
        }
        if not wanted:
            return {"id": self.id}
        return {"id": self.id, "key": self.key, "fields": {k: fields.get(k) for k in wanted}}

    def _touch(self):
        self.updated = max(_now(), self.updated + timedelta(milliseconds=1))


class JiraStandIn(Loopback):
    def __init__(self):
        super().__init__()
        self.issues, self.violations = [], []
        self.kind, self.permissions, self.page_size = "software", set(PERMISSIONS), 2
        self.form = [
            field_of("project", "project", required=True)
            | {"allowedValues": [{"id": "1", "key": PROJECT}]},
            field_of("issuetype", "issuetype", required=True) | {"allowedValues": [{"id": "3"}]},
            field_of("summary", "string", required=True),
            field_of("description", "string"),
            field_of("labels", "array", items="string"),
            field_of("priority", "priority", "Highest", "High", "Medium", "Low"),
        ]
        # From each status: the statuses that it leads to, and the fields on the way there.
        self.workflow = {
            "To Do": {"Cancelled": [], "In Progress": []},
            "In Progress": {"To Do": [], "Closed": [RESOLUTION]},
            "Closed": {"To Do": []},
            "Cancelled": {"To Do": []},
        }
        self._index = None
        self._numbers = count(1)

    @property
    def settings(self):
        return {
            "jira_url": self.url,
            "jira_email": EMAIL,
            "jira_token": TOKEN,
            "jira_project": PROJECT,
        }

    def issues_for(self, reference):
        return [each for each in self.issues if reference in each.fields["summary"]]

    def add(self, **fields):
        number = next(self._numbers)
        self.issues.append(StoredIssue(str(10_000 + number), f"{PROJECT}-{number}", fields))
        return self.issues[-1]

    def freeze_index(self):
        """Search shows the issues as they are now, until it is frozen again."""
        self._index = deepcopy(self.issues)

    def routes(self):
        api, issue = "/rest/api/3", "/rest/api/3/issue/{issue}"
        types = f"{api}/issue/createmeta/{{project}}/issuetypes"
        return [
            web.get(f"{api}/myself", self.myself),
            web.get(f"{api}/mypermissions", self.my_permissions),
            web.get(f"{api}/project/{{project}}", self.project),
            web.get(types, self.issue_types),
            web.get(f"{types}/3", self.create_fields),
            web.post(f"{api}/search/jql", self.search),
            web.post(f"{api}/issue", self.create),
            web.get(issue, self.read),
            web.get(f"{issue}/comment", self.comments),
            web.post(f"{issue}/comment", self.comment),
            web.get(f"{issue}/transitions", self.transitions),
            web.post(f"{issue}/transitions", self.transition),
            web.route("*", "/{path:.*}", self.unknown),
        ]

    async def unknown(self, request):
        self.violations.append(f"{request.method} {request.path}")
        raise _error(web.HTTPGone if request.path.endswith("/search") else web.HTTPNotFound)

    async def myself(self, request):
        _admit(request)
        return web.json_response({"accountId": "account-1"})

    async def my_permissions(self, request):
        _admit(request, request.query["projectKey"])
        asked = request.query["permissions"].split(",")
        held = {key: {"key": key, "havePermission": key in self.permissions} for key in asked}
        return web.json_response({"permissions": held})

    async def project(self, request):
        _admit(request, request.match_info["project"])
        return web.json_response({"id": "1", "key": PROJECT, "projectTypeKey": self.kind})

    async def issue_types(self, request):
        _admit(request, request.match_info["project"])
        types = [
            {"id": "1", "name": "Epic", "subtask": False, "hierarchyLevel": 1},
            {"id": "2", "name": "Subtask", "subtask": True, "hierarchyLevel": -1},
            {"id": "3", "name": "Support", "subtask": False, "hierarchyLevel": 0},
        ]
        return self._page(request, "issueTypes", types)

    async def create_fields(self, request):
        _admit(request, request.match_info["project"])
        return self._page(request, "fields", self.form)

    async def search(self, request):
        body = await self._body(request, jira_spec.SEARCH)
        if request.headers.get("Authorization") != _SIGNED_IN:  # it is open to anonymous callers
            headers = {"X-Seraph-LoginReason": "AUTHENTICATED_FAILED"}
            return web.json_response({"issues": [], "isLast": True}, headers=headers)
        if not (jql := _JQL.fullmatch(body["jql"])) or jql["project"] != PROJECT:
            raise self._violation({"jql": body["jql"]})
        since = _now() - timedelta(minutes=int(jql["minutes"] or 10**7))
        known = self.issues if self._index is None else self._index
        found = [each for each in known if each.updated >= since]
        found.sort(key=lambda each: each.created, reverse=jql["order"] == "DESC")
        start = int(body.get("nextPageToken", "page-0").removeprefix("page-"))
        end = start + min(self.page_size, body.get("maxResults", 50))
        page = {"issues": [each.shown(body.get("fields")) for each in found[start:end]]}
        more = {"nextPageToken": f"page-{end}"} if found[end:] else {}
        return web.json_response(page | more | {"isLast": not more})

    async def create(self, request):
        _admit(request)
        fields = (await self._body(request, jira_spec.CREATE))["fields"]
        self._hold_to(self.form, fields)
        issue = self.add(**fields)
        return web.json_response({"id": issue.id, "key": issue.key}, status=201)

    async def read(self, request):
        return web.json_response(self._issue(request).shown(request.query["fields"].split(",")))

    async def comments(self, request):
        return self._page(request, "comments", self._issue(request).comments)

    async def comment(self, request):
        issue, body = self._issue(request), await self._body(request, jira_spec.COMMENT)
        if len(json.dumps(body["body"])) > jira_spec.MOST_CHARACTERS:
            raise self._violation({"comment": "too long"})
        internal = {"key": "sd.public.comment", "value": {"internal": True}}
        is_internal = self.kind == "service_desk" and internal in body.get("properties", ())
        issue.comment(body["body"], jsdPublic=not is_internal)
        return web.json_response(issue.comments[-1], status=201)

    async def transitions(self, request):
        expanded = request.query.get("expand") == "transitions.fields"
        ways = [
            {"id": f"to {to}", "name": f"Move to {to}", "to": _status(to), "isAvailable": True}
            | ({"fields": {each["key"]: each for each in form}} if expanded else {})
            for to, form in self.workflow[self._issue(request).status].items()
        ]
        return web.json_response({"transitions": ways})

    async def transition(self, request):
        issue, body = self._issue(request), await self._body(request, jira_spec.TRANSITION)
        to, fields = body["transition"]["id"].removeprefix("to "), body.get("fields", {})
        if to not in self.workflow[issue.status]:
            raise _error(web.HTTPBadRequest)
        self._hold_to(self.workflow[issue.status][to], fields)
        names = {each["id"]: each["name"] for each in RESOLUTION["allowedValues"]}
        issue.move(to, names.get(fields.get("resolution", {}).get("id")))
        issue.moves.append(to)
        return web.Response(status=204)

    def _issue(self, request):
        _admit(request)
        for issue in self.issues:
            if request.match_info["issue"] in (issue.id, issue.key):
                return issue
        raise _error(web.HTTPNotFound)

    def _page(self, request, key, items):
        start = int(request.query.get("startAt", 0))
        page = items[start : start + self.page_size]
        return web.json_response(
            {key: page, "startAt": start, "maxResults": self.page_size, "total": len(items)}
        )

    async def _body(self, request, schema):
        body = await request.json()
        if request.content_type != "application/json" or not _fits(body, schema):
            raise self._violation({"body": json.dumps(body)[:500]})
        return body

    def _hold_to(self, form, values):
        fields = {each["key"]: each for each in form}
        errors = {k: "is required" for k in fields if fields[k]["required"] and k not in values}
        for key, value in values.items():
            if key not in fields:
                errors[key] = "is not on the appropriate screen"
            elif not _fits(value, jira_spec.value_of(fields[key])):
                errors[key] = "is not valid"
            elif len(json.dumps(value)) > jira_spec.MOST_CHARACTERS:
                errors[key] = "is too long"
        if errors:
            raise self._violation(errors)

    def _violation(self, errors):
        self.violations.append(errors)
        return _error(web.HTTPBadRequest, errors)


def _admit(request, project=PROJECT):
    if request.headers.get("Authorization") != _SIGNED_IN:
        raise _error(web.HTTPUnauthorized)
    if project != PROJECT:
        raise _error(web.HTTPNotFound)


def _fits(value, schema):
    return Draft202012Validator(schema).is_valid(value)


def _error(kind, errors=None):
    body = json.dumps({"errorMessages": [], "errors": errors or {}})
    return kind(text=body, content_type="application/json")
