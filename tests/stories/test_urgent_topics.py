"""A desk's own matters that cannot wait."""

from tests.support.commands import refusal
from tests.support.history import run
from tests.support.shop import reference_in

ADVICE = "Take cash, and write each sale down."


async def test_a_topic_gives_its_advice_an_urgent_ticket_and_tells_who_it_names(shop):
    pat = shop.slack.add_user("Pat")
    topic = ("topics", "add", "tills", "--when", "till down", "--advice", ADVICE)
    assert "no Slack user id" in refusal(await run(shop, *topic, "--tell", "pat"))
    assert (await run(shop, *topic, "--tell", pat.id)).exit_code == 0
    listed = await run(shop, "topics", "list")
    assert listed.stdout == f"tills: when till down. Tells {pat.id}.\n  {ADVICE}\n"

    reply = await shop.ask(shop.ann, "Both of the tills are down")
    assert reply.text.startswith(ADVICE)
    assert [each["priority"] for each in await shop.tickets()] == ["urgent"]
    assert [reference_in(each) for each in pat.dms] == [reference_in(reply)]
    assert shop.sue.dms == []

    await run(shop, *topic)
    reply = await shop.ask(shop.ben, "The till has gone down")
    assert [reference_in(each) for each in shop.sue.dms] == [reference_in(reply)]
    assert len(pat.dms) == 1

    assert (await run(shop, "topics", "remove", "tills")).exit_code == 0
    assert "No topic is named" in refusal(await run(shop, "topics", "remove", "tills"))
    assert (await run(shop, "topics", "list")).stdout == ""
    assert ADVICE not in (await shop.ask(shop.cat, "The till has gone down")).words
