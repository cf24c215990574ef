"""Questions answered from the desk's documents, through the app."""

from zoneinfo import ZoneInfo

import pytest
from reportlab.platypus import PageBreak

from bot.features.report.formats import as_text
from bot.sandbox.model import Upload
from graph.knowledge.documents.add_and_sync import add_source
from kb.knowledge.articles import Article
from kb.reports import figures
from tests.support.desk import act
from tests.support.documents import HANDBOOK, REPAIRS, HelpCentre, paragraph, pdf
from tests.support.shop import reference_in

WARRANTY = "How long is the warranty on a repair?"
GUARANTEE = "Every repair is guaranteed for 12 months, covering parts and labour."


async def add(shop, source, internal=False):
    outcome = await add_source(shop.db, shop.service.bot.embedder, str(source), internal)
    assert outcome.present


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "repairs.md").write_text(REPAIRS)
    (tmp_path / "handbook.md").write_text(HANDBOOK)
    return tmp_path


def warranty_page(words):
    return f"<main><h1>Repair warranty</h1><p>{words}</p></main>"


async def sent_by(shop, person, upload, button):
    message = person.say(person.dm, "", files=[upload])
    card = await shop.slack.reply_to(message)
    await act(shop, person, card, button)
    await shop.tick()
    return card


async def test_a_folder_answers_and_both_buttons_work(shop, folder):
    await add(shop, folder)
    answer = await shop.ask(shop.ann, WARRANTY)
    assert all(each in answer.words for each in ("12 months", "Repairs", "Did that answer it?"))
    assert "known issue" not in answer.words
    await act(shop, shop.ann, answer, answer.buttons[0])
    assert await shop.column("SELECT outcome FROM cases") == ["confirmed"]

    answer = await shop.ask(shop.ben, WARRANTY)
    await act(shop, shop.ben, answer, answer.buttons[1])
    [ticket] = await shop.tickets()
    assert ticket["reference"] in shop.slack.replies(answer)[-1].words
    async with shop.db.connection() as conn:
        now = shop.slack.clock.now()
        week = await figures.of_week(conn, figures.Week.around(now.date(), ZoneInfo("UTC")), now)
    assert "Repairs: Repair warranty (repairs.md)" in as_text(week)


async def test_a_site_answers_with_its_link_and_is_synced_daily(shop):
    async with HelpCentre() as site:
        site.pages["/help/"] = warranty_page(GUARANTEE)
        await add(shop, site.at("/help/"))
        answer = await shop.ask(shop.eve, WARRANTY, shop.partners)
        assert answer.links == [(site.at("/help/"), "Repair warranty")]

        site.pages["/help/"] = warranty_page(GUARANTEE.replace("12", "24"))
        await shop.later(days=2)
        await shop.tick()
        assert "24 months" in (await shop.ask(shop.ben, WARRANTY)).words


async def test_a_follow_up_leans_on_its_thread(shop, folder):
    await add(shop, folder)
    answer = await shop.ask(shop.ann, "How do I set up the VPN on Windows?")
    assert "Company Portal" in answer.words
    assert "Self Service" in (await shop.answer(shop.ann, answer, "and on a Mac?")).words


async def test_a_likely_page_is_offered_beside_the_ticket(shop, folder):
    await add(shop, folder)
    reply = await shop.ask(shop.ann, "I need access to the VPN on Windows, please set it up for me")
    assert reference_in(reply)
    assert "may help meanwhile" in reply.words


async def test_a_supervisors_pdf_answers_with_its_page(shop):
    parts = [paragraph("Parking", "Heading1"), paragraph("Park behind the shop."), PageBreak()]
    manual = pdf(*parts, paragraph("Repair warranty", "Heading1"), paragraph(GUARANTEE))
    card = await sent_by(shop, shop.sue, Upload("manual.pdf", manual), "Add for everyone")
    assert ("Added 1 document for everyone" in card.words, card.buttons) == (True, [])
    assert "page 2" in (await shop.ask(shop.eve, WARRANTY, shop.partners)).words

    page = Upload("terms.html", warranty_page(GUARANTEE).encode())
    assert "colleagues only" in (await sent_by(shop, shop.sue, page, "Add as internal")).words
    card = await sent_by(shop, shop.sue, Upload("bad.pdf", b"%PDF-1.4 torn"), "Add as internal")
    assert "Nothing was added.\nLeft out bad.pdf" in card.words
    assert await shop.tickets() == []


async def test_an_internal_document_is_for_colleagues_and_cards(shop, folder):
    await add(shop, folder, internal=True)
    outsider = shop.slack.add_user("Oli", external=True)
    guest = shop.slack.add_user("Gus", guest=True)
    assert "12 months" in (await shop.ask(shop.ben, WARRANTY)).words
    for person, place in ((outsider, outsider.dm), (guest, guest.dm), (shop.eve, shop.partners)):
        reply = await shop.ask(person, WARRANTY, place)
        assert not any(each in reply.words for each in ("12 months", "Repair warranty"))
        reference = reference_in(reply)
        assert "Repair warranty" in shop.card(await shop.owner_of(reference), reference).words


async def test_a_hazards_card_suggests_nothing_irrelevant(shop, folder):
    await add(shop, folder)
    await shop.publish(Article("jam", "printer", "Paper jam", "Paper is stuck", "Pull it out."))
    await shop.ask(shop.ann, "My laptop battery is swollen")
    [ticket] = await shop.tickets()
    card = shop.card(await shop.owner_of(ticket["reference"]), ticket["reference"])
    assert "These may help" not in card.words


async def test_markdown_in_a_fix_is_rendered(shop):
    fix = "Open the **rear cover**, as [shown](https://shop.example/jam)."
    await shop.publish(Article("jam", "printer", "Paper jam", "Paper is stuck in the printer", fix))
    answer = await shop.ask(shop.ann, "Paper is stuck in the printer")
    assert "the *rear cover*, as shown." in answer.words
    assert answer.links == [("https://shop.example/jam", "shown")]
