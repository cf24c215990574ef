"""Words that are not in a message's text, and messages that are not their sender's."""

import json

import pytest

from bot.sandbox import Upload
from tests.support.history import run, tables_holding
from tests.support.shop import WIFI, reference_in
from tests.support.slack_samples import SAMPLES

FAULT = "My scanner's lid has snapped off"
HAZARD = "There is smoke coming out of my charger"


def rich(*pieces):
    section = {"type": "rich_text_section", "elements": list(pieces)}
    return {"type": "rich_text", "elements": [section]}


def words(text, **style):
    return {"type": "text", "text": text, "style": style}


def post(shop, author, text="", subtype=None, **extra):
    return shop.slack.post(shop.help, author, text, subtype=subtype, extra=extra)


def clip(start, whole=None, subtitles=None):
    transcript = {"status": "complete", "preview": {"content": start, "has_more": bool(whole)}}
    details = {"subtype": "slack_audio", "transcription": transcript, "vtt": subtitles}
    return Upload("audio_message.m4a", b"", details=details)


def snippet(text):
    first, *rest = text.split("\n")
    details = {"mode": "snippet", "preview": first, "lines_more": len(rest)}
    return Upload("log.txt", text.encode(), details=details)


def struck(shop, text):
    blocks = [rich(words("It is on fire.", strike=True), words(text))]
    return post(shop, shop.ann, f"~It is on fire.~{text}", blocks=blocks)


def in_table(shop, text):
    rows = [["Room", "Fault"], ["4", "The clock is slow"], ["9", text]]
    cells = [[{"type": "raw_text", "text": cell} for cell in row] for row in rows]
    attached = [{"blocks": [{"type": "table", "rows": cells}]}]
    return post(shop, shop.ann, "See below.", attachments=attached)


def in_clip(shop, text):
    return shop.ann.say(shop.help, files=[clip(text)])


def in_long_clip(shop, text):
    cues = f"WEBVTT\n\n00:00.100 --> 00:02.000\n- Hello, so\n\n00:02.100 --> 00:05.000\n- {text}\n"
    subtitles = shop.slack.store(Upload("file.vtt", cues.encode())).url
    return shop.ann.say(shop.help, files=[clip("Hello, so", text, subtitles)])


def in_snippet(shop, text):
    return shop.ann.say(shop.help, "It failed with this.", files=[snippet(f"Job 7\n{text}")])


def in_form(shop, text):
    form = f"New request from {shop.ann.mention}\n*Details*\n{text}"
    return post(shop, shop.slack.add_user("Form", app=True), form, "bot_message", workflow_id="Wf1")


def through_app(shop, text):
    return post(shop, shop.ann, text, bot_id="B0DICTATE")


def by_email(shop, text):
    sender = [{"address": "Noor@example.net", "name": "Noor Haddad"}]
    mail = {"id": "F0MAIL", "filetype": "email", "subject": "Help", "plain_text": text}
    files = [mail | {"from": sender}]
    return post(shop, shop.ben, "", "file_share", user="USLACKBOT", bot_id="B0MAIL", files=files)


WAYS = [struck, in_table, in_clip, in_long_clip, in_snippet, in_form, through_app, by_email]


async def reports(shop):
    return await shop.rows(
        "SELECT user_id, text, hold FROM entries JOIN cases ON cases.id = case_id "
        "JOIN customers ON customers.id = customer_id WHERE kind = 'reported' ORDER BY seq"
    )


async def only_card(shop):
    [ticket] = await shop.tickets()
    return shop.card(shop.slack.users[ticket["assignee"]], ticket["reference"])


@pytest.mark.parametrize("write", WAYS)
@pytest.mark.parametrize("missed", [False, True], ids=["as an event", "from history"])
async def test_a_hazard_is_held_however_it_comes(shop, write, missed):
    if missed:
        with shop.slack.delivery.outage():
            message = write(shop, HAZARD)
        await shop.service.backfill.catch_up()
    else:
        message = write(shop, HAZARD)
    await shop.settled()

    assert shop.slack.replies(message)[0].words.startswith("Stop using")
    [held] = [each for each in await reports(shop) if each["hold"] == "safety"]
    assert held["user_id"] == ("noor@example.net" if write is by_email else shop.ann.id)
    assert held["text"].count(HAZARD) == 1


@pytest.mark.parametrize("write", WAYS)
async def test_a_secret_is_stored_nowhere_however_it_comes(shop, write):
    write(shop, f"{FAULT}, and my password is Zebra!wood77")
    await shop.settled()

    assert any("password is [hidden]" in each["text"] for each in await reports(shop))
    assert not await tables_holding(shop.db.url, "Zebra!wood77")


async def test_a_secret_is_masked_in_edits_dialogs_searches_and_imports(shop, tmp_path):
    told = "the password is Zebra!wood77"
    complaint = shop.ann.say(shop.help, FAULT)
    reference = reference_in(await shop.slack.reply_to(complaint))
    shop.ann.edit(complaint, f"{FAULT}, {told}")
    await shop.settled()
    await shop.close_ticket(reference, f"New lid, {told}", **{"Staff note": told})
    await shop.ann.command(shop.help, f"/history {told}")
    page = await shop.slack.wait_for(lambda: shop.ann.ephemerals)
    (tmp_path / "past.csv").write_text(f"customer,text,resolution\n{shop.ben.id},{told},{told}\n")
    await run(shop, "tickets", "import", tmp_path / "past.csv")

    assert "[hidden]" in page[-1].words
    assert await shop.column("SELECT count(*) FROM entries WHERE text LIKE '%%[hidden]'") == [5]
    assert not await tables_holding(shop.db.url, "Zebra!wood77")


async def test_struck_words_are_withdrawn_and_other_tildes_are_read(shop):
    about = "After ~20 minutes my scanner stops dead, at ~80%"
    wholly = struck(shop, "")
    complaint = post(shop, shop.ben, about, blocks=[rich(words(about))])
    await shop.settled()
    assert shop.slack.replies(wholly) == []
    assert [each["text"] for each in await reports(shop)] == [about]

    extra = {"blocks": [rich(words(about, strike=True))]}
    shop.slack.change(complaint, text=f"~{about}~", extra=extra)
    await shop.settled()
    assert await reports(shop) == []


async def test_a_clip_goes_to_a_person_and_its_late_transcript_is_read(shop):
    message = shop.ann.say(shop.help, files=[clip("")])
    await shop.settled()
    assert reference_in(shop.slack.replies(message)[0])

    [file] = message.extra["files"]
    shop.slack.change(message, extra={"files": [file | clip(HAZARD).details]})
    await shop.settled()
    assert shop.slack.replies(message)[1].words.startswith("Stop using")


async def test_a_file_in_a_shared_channel_is_fetched_after_the_acknowledgement(shop):
    gate = shop.slack.faults.gate("files.info")
    shop.eve.say(shop.partners, FAULT, files=[snippet("Job 7\nError 0x51b: lid sensor")])
    await gate.reached.wait()
    await shop.slack.delivered()
    gate.open()
    await shop.settled()

    assert "0x51b" in (await only_card(shop)).words


async def test_a_snippets_preview_stands_in_when_slack_will_not_give_the_rest(shop):
    shop.slack.faults.error("files.info", "missing_scope")
    shop.ann.say(shop.help, FAULT, files=[snippet("Error 0x51b\nJob 7")])
    await shop.settled()

    assert "0x51b" in (await only_card(shop)).words


async def test_an_email_is_a_ticket_for_its_sender_who_can_be_erased(shop):
    await shop.publish(WIFI)
    message = by_email(shop, WIFI.examples[0])
    await shop.settled()

    card = (await only_card(shop)).words
    assert all(each in card for each in ("Noor Haddad", "noor@example.net", "does not reach"))
    assert shop.slack.replies(message) == []
    await run(shop, "forget", "--yes", "noor@example.net")
    await shop.settled()
    assert not await tables_holding(shop.db.url, "noor@example.net", "Haddad")


async def test_other_apps_and_slack_itself_are_no_customers(shop):
    pager, about_ann = shop.slack.add_user("Pager", app=True), f"From {shop.ann.mention}: {HAZARD}"
    post(shop, pager, about_ann)
    post(shop, pager, about_ann, "bot_message")
    post(shop, pager, HAZARD, "bot_message", workflow_id="Wf1")
    post(shop, shop.ben, HAZARD, user="USLACK")
    await shop.settled()

    assert shop.slack.calls_to("chat.postMessage") == []
    assert await shop.rows("SELECT * FROM customers") == []


async def test_mentions_are_names_on_the_card_and_ping_nobody(closed_shop):
    shop = await closed_shop.open()
    joe, rooms = shop.slack.add_user("Joe Smoke"), f"<#{shop.help.id}> <#{shop.staff_room.id}>"
    await shop.ask(shop.ann, f"{FAULT}, order #C1234567, {joe.mention} <@U0GONE> {rooms}", raw=True)

    card = await only_card(shop)
    assert "order #C1234567, @Joe Smoke @someone #help #channel" in card.words
    assert joe.id not in card.pings
    assert [each["hold"] for each in await reports(shop)] == [None]


@pytest.mark.parametrize("noticed", ["by its event", "at a refresh", "at a start"])
async def test_a_deactivated_technician_is_given_nothing_more(shop, noticed):
    opened = await shop.ask(shop.ann, FAULT)
    leaver = await shop.owner_of(reference_in(opened))
    leaver.reply(opened, "I'll order a lid.")
    await shop.settled()

    if noticed == "by its event":
        shop.slack.set_active(leaver, False)
        await shop.settled()
    else:
        leaver.deactivated = True
        await (shop.tick() if noticed == "at a refresh" else shop.open())
    later = [await shop.ask(each, FAULT) for each in (shop.ben, shop.cat)]
    await shop.service.backfill.catch_up()
    await shop.tick()

    assert leaver not in [await shop.owner_of(reference_in(each)) for each in later]
    assert any("has left the team" in each.words for each in shop.sue.dms)
    assert leaver.id not in await shop.column("SELECT user_id FROM inbox")


@pytest.mark.parametrize(
    ("name", "customer", "heard"),
    [
        ("struck_through", "U04NADIA001", "But my mouse"),
        ("tildes_not_struck", "U04OSKAR001", "~60%"),
        ("pasted_table", "U04PRIYA001", "Ethernet"),
        ("voice_clip", "U04TOMAS001", "swollen"),
        ("text_snippet", "U04GRETA001", "0x61011bed"),
        ("email_to_channel", "wen.okafor@example.org", "several times"),
        ("workflow_form", "U04JONAS001", "microphone"),
        ("person_through_app", "U04MIREI001", "letter E"),
    ],
)
async def test_a_sample_event_is_its_customers_ticket(closed_shop, name, customer, heard):
    sample = SAMPLES.parent / "inputs" / "slack" / f"{name}.json"
    if not sample.exists():
        pytest.skip("the sample events are not on this machine")
    event = json.loads(sample.read_text())["event"]
    shop = await closed_shop.open()

    placed = {key: event[key] for key in event.keys() - {"ts", "event_ts", "channel", "text"}}
    shop.slack.post(shop.help, shop.ann, event["text"], extra=placed)
    await shop.settled()

    said = await reports(shop)
    assert {each["user_id"] for each in said} == {customer}
    assert any(heard in each["text"] for each in said)
    assert await shop.tickets()


async def test_emoji_alone_are_no_complaint(shop):
    for codes in (":+1:", ":fire::fire:", ":tada: :dumpster-fire:", "thanks :pray:"):
        assert await shop.is_silent(shop.ann, codes)
