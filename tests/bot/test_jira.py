"""Jira's documents, its names for how work ended, and what `doctor` says of a project."""

from contextlib import aclosing
from datetime import timedelta

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import validate

from bot.commands.onboarding.outside_checks import check_outside
from bot.commands.onboarding.report import Report
from bot.outside.calls import OutsideError
from bot.outside.jira import adf, workflow
from bot.outside.polling import chosen_tracker
from bot.settings import Settings
from tests.support import jira_spec
from tests.support.commands import refusal, tellonce
from tests.support.jira import JiraStandIn, field_of


@pytest.fixture
async def jira():
    async with JiraStandIn() as jira:
        yield jira


@given(st.text())
def test_any_text_makes_a_valid_document_with_the_same_words(text):
    document = adf.document(text)
    validate(document, jira_spec.DOCUMENT)
    assert adf.text_of(document).split() == text.split()


def test_a_rich_comment_reads_as_text():
    def node(kind, *content, **attrs):
        return {"type": kind, "content": content, "attrs": attrs}

    def text(words, *marks):
        return {"type": "text", "text": words, "marks": marks}

    steps = [node("listItem", node("paragraph", text(each))) for each in ("Off", "On")]
    comment = node(
        "doc",
        node("paragraph", text("Ask "), node("mention", text="@Tom"), text(" no", node("strike"))),
        node("orderedList", *steps),
        node("mediaSingle", node("media", id="1")),
        node("paragraph", text("Guide", node("link", href="https://example.com/g"))),
        node("paragraph", text("By "), node("date", timestamp="1798761600000")),
    )
    assert adf.text_of(comment).splitlines() == [
        "Ask @Tom", "1. Off", "2. On", "Guide (https://example.com/g)", "By 2027-01-01",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("status", "resolution", "outcome"),
    [
        ("Done", None, "fixed"),
        ("Closed", "Fixed", "fixed"),
        ("Resolved", "Done", "fixed"),
        ("Done", "Won’t Fix", "declined"),
        ("Declined", "Done", "declined"),
        ("Canceled", "Done", "withdrawn"),
        ("Done", "Duplicate", "duplicate"),
        ("Done", "Cannot Reproduce", "no_fault"),
        ("Done", "Incomplete", None),
        ("Done", "Not Done", None),
        ("Not needed", "Done", None),
        ("Closed", None, None),
    ],
)
def test_only_a_plain_fix_is_one(status, resolution, outcome):
    assert workflow.outcome_of({"name": status}, resolution and {"name": resolution}) == outcome


async def test_doctor_checks_the_account_the_project_and_its_form(jira, capsys):
    async def verdict(**changes):
        await check_outside(Report(), Settings(**jira.settings | changes))
        [line] = capsys.readouterr().out.splitlines()
        return " ".join(line.split())

    assert await verdict() == "ok Jira Tickets become issues of type Support in ITS."
    assert "Check TELLONCE_JIRA_EMAIL and TELLONCE_JIRA_TOKEN" in await verdict(jira_token="old")
    assert "TELLONCE_JIRA_PROJECT" in await verdict(jira_project="NONE")
    assert "the project has (Support)" in await verdict(jira_issue_type="Bug")
    assert "TELLONCE_JIRA_EMAIL is not set" in await verdict(jira_email=None)
    jira.form.append(field_of("customfield_1", "option", "Leeds", required=True, name="Site"))
    assert (await verdict()).endswith("has them: Site (customfield_1).")
    jira.form.append(field_of("duedate", "date", required=True))
    assert (await verdict()).startswith("FAIL Jira Jira cannot be used: the required field Duedate")
    jira.permissions.remove("TRANSITION_ISSUES")
    assert "lacks: Transition issues." in await verdict()
    assert (jira.issues, jira.violations) == ([], [])


async def test_a_search_with_a_bad_token_is_a_failure_and_not_an_empty_project(jira):
    async with aclosing(chosen_tracker(Settings(**jira.settings | {"jira_token": "old"}))) as old:
        with pytest.raises(OutsideError, match="401"):
            await old.revised(timedelta(0))


async def test_the_stand_in_refuses_the_old_search_and_its_paging(jira):
    async def status(path, **body):
        async with aiohttp.request("POST", f"{jira.url}/rest/api/3/{path}", json=body) as answer:
            return answer.status

    assert await status("search", jql="project = ITS") == 410
    assert await status("search/jql", jql="project = ITS", startAt=50) == 400


@pytest.mark.parametrize("value", ["{", "[]"])
def test_fields_that_are_no_json_object_are_one_line(value):
    assert "TELLONCE_JIRA_FIELDS" in refusal(tellonce("migrate", TELLONCE_JIRA_FIELDS=value))
