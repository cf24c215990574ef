"""Tickets and Jira's issues, both ways, against a stand-in that is held to the specification."""

import json
from time import monotonic

import pytest

from bot.outside import calls
from kb.errors import UserError
from tests.support.desk import act, home_of
from tests.support.faults import FLICKER, JAM
from tests.support.history import run, tables_holding
from tests.support.jira import JiraStandIn, field_of, words_in
from tests.support.outside import dispatched, shorten_waits, stuck
from tests.support.shop import reference_in
from tests.support.waiting import eventually


@pytest.fixture
async def jira():
    async with JiraStandIn() as jira:
        yield jira
    assert jira.violations == []


@pytest.fixture
async def open_shop(jira, closed_shop, monkeypatch):
    shorten_waits(monkeypatch)
    yield lambda **more: closed_shop.open(**jira.settings | {"jira_poll_seconds": 0.1} | more)
    assert closed_shop.slack.refusals == []


@pytest.fixture
async def shop(open_shop):
    return await open_shop()


async def raised(shop, jira, person=None, text=FLICKER):
    """The bot's reply, and the ticket's one issue."""
    reply = await shop.ask(person or shop.ann, text)
    await dispatched(shop)
    [issue] = jira.issues_for(reference_in(reply))
    return reply, issue


async def in_step(shop, issue):
    """Waits until the issue, as it now stands, has been polled and dealt with."""

    async def is_seen():
        await dispatched(shop)
        seen = await shop.column("SELECT revision FROM issue_links WHERE key = %s", issue.key)
        return seen == [issue.shown(["updated"])["fields"]["updated"]]

    await eventually(is_seen)
    await dispatched(shop)


def told(shop, reply):
    """All that the bot has said in the thread since its first reply."""
    return [each.words for each in shop.slack.replies(reply)[1:]]


async def card_of(shop, reply):
    owner = await shop.owner_of(reference_in(reply))
    return owner, shop.card(owner, reference_in(reply))


async def test_an_issue_is_made_added_to_and_resolved_and_its_repair_is_remembered(shop, jira):
    reply, issue = await raised(shop, jira)
    reference, (owner, card) = reference_in(reply), await card_of(shop, reply)
    assert issue.fields["summary"] == f"[{reference}] {FLICKER}"
    assert issue.fields["priority"] == {"id": "3"}
    assert "Customer: Ann" in words_in(issue.fields["description"])
    assert issue.key in card.words
    assert "Send to Jira" not in card.buttons

    await act(shop, owner, card, "Add note", {"Staff note": "Smells of coffee"})
    shop.ann.reply(reply, "#customer It only happens on battery.")
    await in_step(shop, issue)
    assert ["on battery" in each for each in issue.said] == [True]
    before = len(told(shop, reply))

    issue.comment("She has surely dropped it. #customer")
    issue.comment("#customers are a pain")
    issue.comment("#customer Only for leads", visibility={"type": "role", "value": "Leads"})
    issue.comment("#Customer: The part is here, <!channel>. The password is Hunter2x9!")
    await in_step(shop, issue)
    issue.comment("#customer We replaced the display cable.")
    issue.move("Closed", "Done")
    await in_step(shop, issue)

    update, closed = told(shop, reply)[before:]
    assert update.startswith("An update from our team: The part is here")
    assert "Hunter2x9" not in update
    assert closed.startswith(f"{reference} is now closed. We replaced the display cable.\n")
    assert "Closed: fixed" in card.words
    assert (len(issue.comments), issue.moves) == (6, [])
    assert "coffee" not in str(issue)

    await shop.later(days=7)
    again, second = await raised(shop, jira, text="The screen flicker you fixed is back.")
    assert "replaced the display cable" in again.words
    assert f"{reference}, outcome: We replaced" in words_in(second.fields["description"])

    issue.move("To Do")  # it cannot be reopened here, and Jira is not overruled for that
    await in_step(shop, issue)
    assert [each["status"] for each in await shop.tickets()] == ["closed", "open"]
    assert issue.moves == []


async def test_a_refusal_is_never_called_a_fix_and_reopening_there_reopens_here(shop, jira):
    reply, issue = await raised(shop, jira)
    reference, (_, card) = reference_in(reply), await card_of(shop, reply)
    for status, resolution, outcome in [
        ("Closed", "Won't Do", "declined"),
        ("Won't Do", "Done", "declined"),
        ("Closed", "Hardware failure", None),
    ]:
        issue.move(status, resolution)
        await in_step(shop, issue)
        assert [(t["status"], t["outcome"]) for t in await shop.tickets()] == [("closed", outcome)]
        assert "fixed" not in card.words
        issue.move("To Do")
        await in_step(shop, issue)

    closed, reopened = f"{reference} has been closed.", f"We've reopened {reference}."
    assert told(shop, reply) == [closed, reopened] * 3
    assert (issue.comments, issue.moves) == ([], [])


@pytest.mark.parametrize("order", [1, -1], ids=["comment first", "resolution first"])
async def test_a_repair_that_is_told_apart_from_the_resolution_is_remembered(shop, jira, order):
    reply, issue = await raised(shop, jira)
    steps = [lambda: issue.comment("#customer New cable."), lambda: issue.move("Closed", "Done")]
    for step in steps[::order]:
        step()
        await in_step(shop, issue)

    assert sum("New cable." in each for each in told(shop, reply)) == 1
    assert await shop.column("SELECT text FROM entries WHERE kind = 'outcome'") == ["New cable."]
    assert len(issue.comments) == 1


async def test_closing_and_reopening_here_move_the_issue_and_nothing_comes_back(shop, jira):
    reply, issue = await raised(shop, jira)
    reference, (owner, card) = reference_in(reply), await card_of(shop, reply)
    jira.fail("comment", "lost")
    jira.fail("transition", None, "lost")
    await shop.close_ticket(reference, "#customer New cable.", **{"Staff note": "Coffee"})
    await in_step(shop, issue)
    assert (issue.moves, issue.resolution) == (["In Progress", "Closed"], "Done")
    [comment] = issue.said
    assert comment.startswith("Closed in Tellonce: fixed")
    assert comment.endswith("New cable.")

    await act(shop, owner, card, "Reopen")
    await in_step(shop, issue)
    await shop.close_ticket(reference, "Not ours to mend.", Outcome="Declined")
    await in_step(shop, issue)

    assert issue.moves[2:] == ["To Do", "Cancelled"]
    assert len(told(shop, reply)) == 3
    assert len(issue.comments) == 2


async def test_in_a_service_project_a_reply_reaches_the_customer_and_a_note_does_not(
    open_shop, jira
):
    jira.kind = "service_desk"
    shop = await open_shop()
    reply, issue = await raised(shop, jira)
    shop.ann.reply(reply, "It only happens on battery.")
    await in_step(shop, issue)
    issue.comment("#customer is a fool", jsdPublic=False)
    issue.comment("Please bring it in.")
    await in_step(shop, issue)

    assert issue.comments[0]["jsdPublic"] is False
    assert [each for each in told(shop, reply) if "update" in each] == [
        "An update from our team: Please bring it in."
    ]


async def test_by_button_only_a_chosen_ticket_goes_and_only_once(open_shop, jira):
    shop = await open_shop(jira_send="button")
    reply = await shop.ask(shop.ann, FLICKER)
    await shop.ask(shop.ben, JAM)
    shop.ann.reply(reply, "It only happens on battery. " + "é\n" * 9000)
    await dispatched(shop)
    assert jira.issues == []

    owner, card = await card_of(shop, reply)
    stale = card.snapshot()
    await act(shop, owner, card, "Send to Jira")
    await act(shop, owner, stale, "Send to Jira")
    await dispatched(shop)

    [issue] = jira.issues
    assert "sent already" in owner.ephemerals[-1].words
    assert "sent it to Jira" in card.words
    assert "on battery" in issue.said[0]


@pytest.mark.parametrize("has_labels", [True, False])
@pytest.mark.parametrize("fault", ["lost", "500 after"])
async def test_a_lost_answer_makes_no_second_issue_though_search_lags(
    open_shop, jira, fault, has_labels
):
    jira.form = [each for each in jira.form if has_labels or each["key"] != "labels"]
    for number in range(4):
        jira.add(summary=f"Somebody else's {number}")
    jira.freeze_index()
    jira.issues.remove(jira.add(summary="Deleted"))
    jira.add(summary="Not in the index either")
    jira.fail("create", 503, fault)
    shop = await open_shop()

    reply, issue = await raised(shop, jira)

    assert issue.key in (await card_of(shop, reply))[1].words
    assert issue.comments == []


async def test_a_request_that_may_yet_land_is_waited_for_and_then_made_again(
    shop, jira, monkeypatch
):
    monkeypatch.setattr(calls, "UNANSWERED_DOUBT_SECONDS", 2)
    jira.fail("create", "drop")
    began = monotonic()
    await raised(shop, jira)
    assert monotonic() - began >= 2


async def test_a_rate_limit_stops_every_call_for_as_long_as_it_says(shop, jira):
    await raised(shop, jira)
    jira.retry_after, calls_at = 2, []
    jira.fail("search", 429)
    await eventually(lambda: shop.rows("SELECT 1 FROM destination_rests WHERE until > now()"))
    began = monotonic()
    jira.fault = lambda: calls_at.append(monotonic())

    await raised(shop, jira, shop.ben, JAM)

    assert calls_at[0] - began > 1.5


async def test_a_ticket_that_lived_and_closed_during_an_outage_arrives_whole(shop, jira):
    jira.fault = lambda: 503
    reply = await shop.ask(shop.ann, FLICKER)
    shop.ann.reply(reply, "It only happens on battery.")
    await shop.settled()
    await shop.close_ticket(reference_in(reply), "New cable.")
    await stuck(shop)
    assert "An exchange with Jira about TKT" in (await home_of(shop, shop.sue)).words

    jira.fault = lambda: None
    await dispatched(shop)

    [issue] = jira.issues
    assert (issue.status, len(issue.comments)) == ("Closed", 2)


async def test_required_fields_are_filled_from_the_settings_or_guessed(open_shop, jira):
    jira.form += [
        field_of("customfield_1", "option", "Leeds", "Other", required=True),
        field_of("components", "array", "Laptops", items="component", required=True),
        field_of("reporter", "user", required=True),
        field_of("customfield_2", "string", custom="types:textarea", required=True),
        field_of("customfield_3", "number", required=True, name="Cost"),
    ]
    shop = await open_shop()
    await shop.ask(shop.ann, FLICKER)
    await stuck(shop)
    assert "Cost (customfield_3) needs a value" in (await run(shop, "outbox", "list")).stdout

    await open_shop(jira_fields='{"customfield_3": 0}')
    await dispatched(shop)

    [issue] = jira.issues
    assert (issue.fields["customfield_1"], issue.fields["customfield_3"]) == ({"id": "2"}, 0)


async def test_an_issue_that_cannot_be_closed_is_shown_and_not_sent_in_circles(shop, jira):
    jira.workflow["In Progress"] = {"To Do": []}
    reply, issue = await raised(shop, jira)
    await shop.close_ticket(reference_in(reply), "New cable.")

    assert (await stuck(shop))[0]["error"] == "no transition closes the issue"
    assert issue.moves == ["In Progress", "To Do"]
    issue.move("Closed", "Done")
    await in_step(shop, issue)
    assert len(told(shop, reply)) == 1


async def test_what_search_never_shows_is_found_later_and_a_deleted_issue_can_be_let_go(shop, jira):
    jira.freeze_index()
    _, resolved = await raised(shop, jira)
    _, deleted = await raised(shop, jira, shop.ben, JAM)
    resolved.move("Closed", "Done")
    jira.issues.remove(deleted)
    await shop.rows("UPDATE issue_links SET checked_at = now() - interval '2h' RETURNING 1")

    [failing] = await stuck(shop)
    await run(shop, "outbox", "discard", failing["id"])
    await dispatched(shop)

    assert [each["status"] for each in await shop.tickets()] == ["closed", "open"]
    assert await shop.column("SELECT key FROM issue_links") == [resolved.key]


async def test_a_link_is_exported_and_erased_and_its_issue_is_then_ignored(shop, jira):
    _, issue = await raised(shop, jira)
    _, bens = await raised(shop, jira, shop.ben, JAM)
    exported = json.loads((await run(shop, "export", shop.ann.id)).stdout)
    assert [each["key"] for each in exported["issue_links"]] == [issue.key]

    await run(shop, "forget", shop.ann.id, "--yes")
    issue.comment("#customer Are you there, Zebedee?")
    bens.comment("Looking.")
    await in_step(shop, bens)

    assert not await tables_holding(shop.db.url, issue.key, "Zebedee")


async def test_it_does_not_start_half_set_up(open_shop):
    with pytest.raises(UserError, match="TELLONCE_JIRA_TOKEN is not set"):
        await open_shop(jira_token=None)
