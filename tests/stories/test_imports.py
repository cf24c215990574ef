"""Another desk's history is imported, recalled, worked on, and imported again."""

import json

import pytest

from tests.support import exports
from tests.support.api import TOKEN, client_of
from tests.support.desk import act, home_of
from tests.support.exports import SAMPLES, as_csv
from tests.support.history import history, posts_saying, run


@pytest.fixture
def import_(shop, tmp_path):
    async def import_(content, *options, what="tickets", exit_code=0):
        (tmp_path / "export").write_text(as_csv(content) if type(content) is list else content)
        result = await run(shop, what, "import", tmp_path / "export", *options)
        assert result.exit_code == exit_code, result.stderr
        await shop.settled(memory=True)
        return result

    return import_


async def found(shop, reference):
    """A ticket's page in Tom's Home."""
    home = await home_of(shop, shop.tom)
    await act(shop, shop.tom, home, "Find a ticket", {"Ticket number": reference})
    return shop.tom.home


async def test_a_repair_is_recalled_and_what_was_internal_is_not(shop, import_):
    ann = shop.ann
    await import_(exports.ZENDESK_LINES)
    reply = await shop.ask(ann, "My keyboard's space bar is sticking again.", ann.dm)
    assert "cleaned the switch" in reply.words
    await history(shop, ann)
    assert not [e for e in [*ann.dms, *ann.ephemerals] if "crumbs" in e.words or "who" in e.words]
    page = await found(shop, "91")
    assert "Full of crumbs" in page.words
    assert "hunter2" not in page.words


async def test_open_stays_open_and_quiet_until_its_customer_returns(shop, import_):
    await import_(exports.JIRA)
    await shop.later(days=3)
    await shop.tick()
    assert await shop.column("SELECT id FROM outbox") == []
    assert "HD-3" in (await home_of(shop, shop.tom, "Queue")).words

    reply = await shop.ask(shop.ben, "The printer still jams on every page.", shop.ben.dm)
    assert "HD-3" in reply.words
    assert shop.card(await shop.owner_of("HD-3"), "HD-3")
    await shop.later(days=3)
    await shop.tick()
    assert await shop.column("SELECT id FROM outbox WHERE kind = 'reminder'")
    await shop.close_ticket("HD-3", "We changed the rollers.")
    assert "rollers" in shop.ben.dms[-1].words

    await import_(exports.JIRA)
    assert await shop.column("SELECT status FROM tickets") == ["closed"] * 4
    assert await shop.column("SELECT status FROM cases") == ["closed"] * 4


async def test_importing_again_follows_the_file_and_keeps_corrections(shop, import_, tmp_path):
    tom = shop.tom
    await import_(exports.JIRA, "--public-comments")
    for button, near, answers in (
        ("Correct this", "Fitted a new hinge", {"It should say": "Tightened the hinge."}),
        ("Forget this", "Probably dropped", {}),
    ):
        page = await history(shop, tom, shop.ann.mention)
        assert await act(shop, tom, page, button, answers, near) == {}
    await act(shop, tom, await found(shop, "HD-1"), "Change category", {"Category": "Screen"})

    later = as_csv(exports.JIRA).replace("falls shut", "drops").replace("Fitted", "Put in")
    later = later.replace("With vendor,Highest,", "Closed,Low,Done").replace("In Progress", "Done")
    await import_(later, "--public-comments")
    assert (await run(shop, "tickets", "export", tmp_path / "ours.csv")).exit_code == 0
    await import_((tmp_path / "ours.csv").read_text())

    said = await shop.column("SELECT text FROM entries WHERE ticket_id = 1 ORDER BY seq")
    assert said[0].endswith("The lid drops.")
    assert said[1:] == ["From the customer: Lovely!", "Tightened the hinge."]
    hinge, _, printer, _ = json.loads((await run(shop, "tickets", "list", "--json")).stdout)
    assert hinge["category"] == "screen"
    assert [printer[key] for key in ("status", "outcome", "priority")] == ["closed", "fixed", "low"]


async def test_an_open_ticket_that_nobody_has_claimed_can_be_closed(closed_shop, import_):
    shop = await closed_shop.open(api_token=TOKEN)
    await import_(exports.FRESHDESK)
    closing = {"outcome": "withdrawn", "message": "Nobody called back."}
    assert (await client_of(shop.url)("POST", "/tickets/72/close", closing))[0] == 200
    await import_(exports.FRESHDESK)
    assert await shop.column("SELECT outcome FROM tickets WHERE reference = '72'") == ["withdrawn"]


async def test_people_are_matched_before_they_write_and_so_hear_of_a_closing(closed_shop, import_):
    shop = await closed_shop.open(api_token=TOKEN)
    api = client_of(shop.url)
    await import_(exports.JIRA)
    await shop.tick()
    _, page = await api("GET", "/tickets")
    ann, ben = shop.ann.id, shop.ben.id
    assert [each["customer"] for each in page["items"]] == [ann, ben, ben, None]
    assert shop.ben.dms == []

    await api("POST", "/tickets/HD-3/close", {"outcome": "fixed", "message": "New rollers."})
    await shop.settled()
    assert "New rollers." in shop.ben.dms[-1].words


async def test_slack_is_asked_once_an_import_about_people_whom_it_lacks(shop, import_):
    for count, stranger in enumerate(("dee@example.org", "flo@example.org"), start=1):
        await import_([["customer", "text"], [stranger, "It hums"]])
        await shop.tick()
        await shop.tick()
        assert len(shop.slack.calls_to("users.list")) == count


async def test_a_dry_run_stores_nothing_and_two_desks_numbers_do_not_mix(shop, import_):
    shown = (await import_(exports.ZENDESK_LINES, "--dry-run")).stdout
    assert "Resolution: We cleaned the switch.\nStaff only: Full of crumbs." in shown
    assert "hunter2" not in shown
    assert await shop.tickets() == []

    await import_(exports.FRESHDESK)
    clashing = as_csv(exports.ZENDESK).replace("81,", "71,")
    assert "--prefix" in (await import_(clashing, exit_code=1)).stderr
    await import_(clashing, "--prefix", "Z-")
    assert [each["reference"] for each in await shop.tickets()][1:3] == ["72", "Z-71"]


async def test_a_help_centre_answers_but_never_with_what_is_for_staff(shop, import_, tmp_path):
    await import_(json.dumps(exports.GUIDE), what="kb")
    stripes, locked = json.loads((await run(shop, "kb", "list", "--json")).stdout)
    assert stripes["fix"] == "1. Wipe the glass.\n2. See [this](https://help.example/hc/2)."

    await run(shop, "kb", "export", tmp_path / "ours.csv")
    await import_((tmp_path / "ours.csv").read_text().replace("Wipe", "Polish"), what="kb")
    await import_(json.dumps(exports.GUIDE), what="kb")
    mapped = ("--map", "id=No", "--map", "title=Q", "--map", "fix=A")
    await import_([["No", "Q", "A"], ["4", locked["title"], locked["fix"]]], *mapped, what="kb")

    answer = await shop.ask(shop.ann, "My scanner leaves black stripes on every page.")
    assert "Polish the glass" in answer.words
    await shop.ask(shop.ben, "My tablet is locked after too many wrong passcodes.")
    assert posts_saying(shop.slack, "7731") == []
    assert posts_saying(shop.slack, f"4: {locked['title']}")
    assert await shop.column("SELECT id FROM article_views.articles") == ["1"]


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample exports are absent")
async def test_every_sample_imports_and_is_recalled(shop):
    nadia = shop.slack.add_user("Nadia", email="nadia.brandt@example.com")
    returns = {
        "jira.csv": ("My laptop screen is flickering again.", "ITS-101"),
        "freshdesk.csv": ("My phone won't charge again.", "2201"),
        "zendesk.csv": ("My smartwatch has stopped syncing again.", "3301"),
        "zendesk.json": ("The webcam picture has gone pink again.", "3501"),
        "zendesk.ndjson": ("The buzzing from my tablet's speaker is back.", "speaker module"),
        "servicenow.csv": ("My desktop won't power on again.", "Replaced the power supply"),
    }
    for name in returns:
        assert (await run(shop, "tickets", "import", SAMPLES / name)).exit_code == 0
    for complaint, recalled in returns.values():
        await shop.later(days=2)
        assert recalled in (await shop.ask(nadia, complaint, nadia.dm)).words
    heard = " ".join(each.words for each in nadia.dms)
    assert not [each for each in ("display cable", "returns shelf", "purchasing") if each in heard]

    assert (await run(shop, "kb", "import", SAMPLES / "zendesk_guide.json")).exit_code == 0
    assert "seven seconds" in (await shop.ask(shop.ann, "My headphones will not pair.")).words
