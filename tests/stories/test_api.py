"""Another program works the desk through /api/v1."""

import asyncio
import json
import sys

import aiohttp
import pytest

from tests.stories.test_known_outages import declare
from tests.support.api import TOKEN, client_of
from tests.support.commands import tellonce
from tests.support.desk import board_card
from tests.support.shop import WIFI, reference_in

FLICKER = "My laptop screen is flickering."
JAM = "The printer jams on every page."
CABLE = {"outcome": "fixed", "message": "We replaced the display cable."}


@pytest.fixture
async def shop(closed_shop):
    return await closed_shop.open(api_token=TOKEN, staff_channel=closed_shop.staff_room.id)


@pytest.fixture
def api(shop):
    return client_of(shop.url)


async def opened(api, person, text, **fields):
    status, ticket = await api("POST", "/tickets", {"customer": person.id, "text": text, **fields})
    assert status == 201
    return ticket["reference"]


async def test_a_ticket_is_opened_worked_closed_and_remembered(shop, api):
    ann, tia, sue = shop.ann, shop.tia, shop.sue
    reference = await opened(api, ann, f"{FLICKER} My password is hunter2!x9")
    ticket = f"/tickets/{reference}"
    await shop.settled()
    assert reference in ann.dms[-1].words
    card = board_card(shop, reference)
    assert "through the API" in card.words

    note = {"text": "Smells of coffee <!channel>", "by": tia.id}
    assert (await api("POST", f"{ticket}/notes", note))[0] == 200
    for _ in range(2):
        status, assigned = await api("POST", f"{ticket}/assign", {"assignee": sue.id})
        assert (status, assigned["assignee"]) == (200, sue.id)
    status, closed = await api("POST", f"{ticket}/close", CABLE)
    assert (status, closed["status"], closed["outcome"]) == (200, "closed", "fixed")
    assert (await api("POST", f"{ticket}/close", CABLE))[0] == 409
    await shop.settled()

    assert shop.card(sue, reference)
    assert all(each in card.words for each in ("Closed: fixed", "coffee", f"{tia.mention} added"))
    assert [CABLE["message"] in each.words for each in ann.dms] == [False, True]
    assert "hunter2" not in str(await shop.rows("SELECT text FROM entries"))
    listed = await asyncio.to_thread(tellonce, "tickets", "list", "--json", **shop.environment())
    assert json.loads(listed.stdout) == [closed] == [(await api("GET", ticket))[1]]

    await shop.later(days=7)
    back = await shop.ask(ann, "The flicker is back.", ann.dm)
    assert "display cable" in back.words
    assert "coffee" not in back.words


async def test_a_ticket_from_slack_is_closed_in_its_thread(shop, api):
    reply = await shop.ask(shop.ann, FLICKER)
    await api("POST", f"/tickets/{reference_in(reply)}/close", CABLE)
    await shop.settled()
    assert CABLE["message"] in shop.slack.replies(reply)[-1].words


async def test_it_gets_a_ticket_whatever_could_answer_it(shop, api):
    await shop.publish(WIFI)
    await declare(shop, "The VPN won't connect")
    await opened(api, shop.ann, "my laptop keeps losing wifi", priority="low")
    await opened(api, shop.ben, "I can't connect to the VPN")
    await opened(api, shop.eve, "hello")
    await opened(api, shop.cat, "Smoke is coming out of my laptop.", priority="low")
    await shop.settled()
    first, *_, hazard = await shop.tickets()
    assert (first["priority"], hazard["priority"]) == ("low", "urgent")
    assert shop.cat.dms[0].words.startswith("Stop using")


async def test_a_key_gives_one_ticket_however_often_and_late_it_comes(shop, api):
    def send(text=FLICKER, key="first"):
        body = {"customer": shop.ann.id, "text": text}
        return api("POST", "/tickets", body, {"Idempotency-Key": key})

    answers = await asyncio.gather(*(send() for _ in range(5)))
    [(status, reference)] = {(status, ticket["reference"]) for status, ticket in answers}
    assert status == 201
    assert (await send(JAM))[0] == 409
    assert await send(key="second") == (409, {"error": f"This is open already, as {reference}."})

    await api("POST", f"/tickets/{reference}/close", CABLE)
    await shop.later(days=7)
    assert (await send(key="third"))[1]["reference"] != reference
    assert (await send())[1]["reference"] == reference
    assert len(await shop.tickets()) == 2


async def test_a_job_that_no_worker_has_read_is_kept_for_its_key(closed_shop, monkeypatch):
    shop, body = closed_shop, {"customer": closed_shop.ann.id, "text": FLICKER}
    with monkeypatch.context() as patch:
        patch.setattr("bot.api.opening.WAIT_SECONDS", 0.1)
        await shop.open(role="intake", api_token=TOKEN)
        status, _ = await client_of(shop.url)("POST", "/tickets", body, {"Idempotency-Key": "k"})
        assert status == 503
    await shop.open(api_token=TOKEN)
    status, _ = await client_of(shop.url)("POST", "/tickets", body, {"Idempotency-Key": "k"})
    assert (status, len(await shop.tickets())) == (201, 1)


async def test_the_list_is_filtered_and_paged(shop, api):
    first = await opened(api, shop.ann, FLICKER)
    second = await opened(api, shop.ben, JAM, priority="urgent")
    third = await opened(api, shop.cat, JAM)
    await api("POST", f"/tickets/{first}/close", CABLE)
    await api("POST", f"/tickets/{third}/assign", {"assignee": shop.sue.id})

    async def listed(query):
        _, page = await api("GET", f"/tickets?{query}")
        return [each["reference"] for each in page["items"]], page["next"]

    found, cursor = await listed("limit=2")
    assert found == [first, second]
    assert await listed(f"limit=2&cursor={cursor}") == ([third], None)
    assert await listed("status=open&limit=2") == ([second, third], None)
    assert await listed(f"customer={shop.ann.id}") == ([first], None)
    assert await listed(f"assignee={shop.sue.id}") == ([third], None)
    assert await listed("priority=urgent") == ([second], None)
    assert await listed("category=screen") == ([first], None)


async def test_bad_requests_get_json_errors_and_change_nothing(shop, api):
    ticket = f"/tickets/{await opened(api, shop.ann, FLICKER)}"
    await shop.settled()
    before, job = await shop.tickets(), {"customer": shop.ben.id, "text": JAM}
    for expected, *request in [
        (401, "POST", "/tickets", job, {"Authorization": ""}),
        (401, "GET", ticket, None, {"Authorization": f"Bearer {TOKEN}é"}),
        (401, "GET", ticket, None, {"Authorization": f"Basic {TOKEN}"}),
        (404, "GET", "/tickets/1"),
        (404, "GET", "/tickets/%00"),
        (404, "GET", "/customers"),
        (404, "POST", "/tickets", job | {"customer": "U0NOBODY"}),
        (405, "DELETE", ticket),
        (400, "POST", "/tickets", b'{"customer": '),
        (413, "POST", "/tickets", job | {"text": "x" * 200_000}),
        (422, "POST", "/tickets", job | {"text": " "}),
        (422, "POST", "/tickets", [job]),
        (422, "GET", "/tickets?state=open"),
        (422, "GET", "/tickets?cursor=last"),
        (422, "POST", f"{ticket}/close", {"outcome": "fixed"}),
        (422, "POST", f"{ticket}/close", CABLE | {"outcome": "mended"}),
        (409, "POST", f"{ticket}/close", CABLE | {"by": shop.ann.id}),
        (409, "POST", f"{ticket}/assign", {"assignee": shop.ann.id}),
    ]:
        status, answer = await api(*request)
        assert (status, list(answer)) == (expected, ["error"]), request[:2]
    assert await shop.tickets() == before


async def test_without_a_token_there_are_no_routes(closed_shop):
    shop = await closed_shop.open()
    async with aiohttp.ClientSession(shop.url) as session:
        for path in ("/api/v1/tickets", "/api/v1/openapi.json"):
            assert (await session.get(path)).status == 404


async def test_schemathesis_finds_nothing_that_the_document_does_not_say(shop, api, tmp_path):
    """Half of its calls name a real customer and a real member of staff, to get past the door."""
    await opened(api, shop.ann, FLICKER)
    (tmp_path / "schemathesis.toml").write_text(f"""
        dictionaries.customers.values = ["{shop.ben.id}", "{shop.cat.id}"]
        dictionaries.staff.values = ["{shop.tom.id}", "{shop.sue.id}"]
        [parameters]
        "body.customer" = {{ dictionary = "customers", probability = 0.5 }}
        "body.assignee" = {{ dictionary = "staff", probability = 0.5 }}
    """)
    run = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{shop.url}/api/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {TOKEN}", "--checks", "all"),
        *("--max-examples", "25", "--generation-deterministic"),
        *("--suppress-health-check", "too_slow"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        cwd=tmp_path,
    )
    report, _ = await run.communicate()
    assert run.returncode == 0, report.decode()
    assert len(await shop.tickets()) > 1
