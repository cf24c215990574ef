import pytest
from huggingface_hub import hf_hub_download
from structlog.testing import capture_logs

from graph.knowledge.documents.add_and_sync import add_file
from graph.knowledge.publishing import load_starter_articles, publish_articles
from graph.knowledge.reranking import reranker
from graph.knowledge.reranking.reranker import Reranker
from graph.knowledge.search import search
from graph.language.products import product_in
from kb.knowledge import sources
from kb.knowledge.articles import Article
from tests.support.documents import HANDBOOK, REPAIRS

WARRANTY = "How long is the warranty on a repair?"
VPN = "How do I set up the VPN on Windows?"


@pytest.fixture
def add(db, embedder):
    return lambda name, text, internal=False: add_file(db, embedder, name, text.encode(), internal)


@pytest.fixture
async def ask(db, embedder, add):
    await add("repairs.md", REPAIRS)
    await add("it.md", HANDBOOK)
    return lambda text, **options: search(db, embedder, text, product_in(text), **options)


def sent(found):
    best = found.candidates[0]
    return (best.heading or best.id) if found.band == "sure" else None


async def test_covered_questions_are_answered_and_others_are_not(ask):
    expected = {
        WARRANTY: "Repair warranty",
        "Hi team, are you open on Sunday? Thanks!": "Opening hours",
        "What's the wifi for visitors?": "Guest Wi-Fi",
        VPN: "Set up the VPN on Windows",
        "How do I set up the VPN on Linux?": None,
        "Do you sell gift cards?": None,
        "My laptop screen is flickering": None,
        "Thanks!": None,
        "\0'&|!": None,
    }
    assert {text: sent(await ask(text)) for text in expected} == expected


async def test_an_answer_is_its_section_and_names_its_source(db, embedder, ask):
    found = await ask(VPN)
    assert [line[:2] for line in found.answer.splitlines()] == ["1.", "2.", "3."]
    await publish_articles(db, embedder, [Article("old", "", "Old", "", "None", retired=True)])
    async with db.connection() as conn:
        cited = await sources.get_many(conn, [found.candidates[0].id, "gone", "old"])
    assert [(each.title, each.file) for each in cited] == [("IT handbook", "it.md"), ("Old", None)]


async def test_a_follow_up_leans_on_its_context_unless_it_changes_the_subject(ask):
    assert sent(await ask("and on a Mac?", context=VPN)) == "Set up the VPN on a Mac"
    assert sent(await ask(WARRANTY, context=VPN)) == "Repair warranty"
    assert sent(await ask("Do you sell gift cards?", context=VPN)) is None


async def test_copies_of_one_section_leave_room_for_other_sources(ask, add):
    for number in range(12):
        await add(f"copy-{number}.md", "# Repair warranty\n\nA repair has a warranty of 90 days.")
    found = await ask(WARRANTY)
    assert len({each.id for each in found.candidates}) == 3
    assert "repairs.md" in {each.file for each in found.candidates}


async def test_a_passage_keeps_its_id_and_is_not_offered_once_it_failed(ask, add):
    failed = (await ask(VPN)).candidates[0].id
    await add("it.md", HANDBOOK.replace("one day", "two days"))
    await add("copy.md", HANDBOOK)
    assert sent(await ask(VPN)) == "Set up the VPN on Windows"
    assert sent(await ask(VPN, exclude=[failed])) is None


async def test_internal_documents_are_found_only_when_admitted(ask, add):
    await add("safe.md", "# Shop safe\n\nThe code of the shop safe is 4711.", internal=True)
    question = "What is the code of the shop safe?"
    assert not any(each.internal for each in (await ask(question)).candidates)
    assert sent(await ask(question, internal=True)) == "Shop safe"


async def test_articles_and_documents_are_ranked_as_one(db, embedder, ask):
    await load_starter_articles(db, embedder)
    assert sent(await ask("Paper keeps getting stuck in my printer")) == "printer-jam"
    assert sent(await ask("How do I change the keyboard layout?")) == "keyboard-layout"
    assert sent(await ask("How do I reset my password?")) == "Reset your password"
    assert sent(await ask("Where can I buy a TV remote?")) is None
    swollen = await ask("My laptop battery is swollen")
    assert {each.id for each in swollen.candidates if each.relevant} <= {"laptop-not-charging"}


async def test_html_in_a_fix_becomes_markdown(db, embedder):
    fix = "<ol><li>Open the <b>cover</b></li><li>Pull</li></ol>"
    await publish_articles(db, embedder, [Article("jam", "", "Paper jam", "", fix)])
    found = await search(db, embedder, "Paper jam", None)
    assert found.answer == "1. Open the **cover**\n2. Pull"


async def test_only_a_text_with_a_likely_passage_is_reranked(ask, monkeypatch):
    monkeypatch.delattr(Reranker, "score")
    assert (await ask("Anyone for football later?")).band == "nothing"


async def test_without_the_reranker_search_works_and_says_so(ask, tmp_path, monkeypatch):
    monkeypatch.setattr(Reranker, "_model", Reranker(tmp_path)._model)
    with capture_logs() as logs:
        found = await ask(WARRANTY)
    assert (sent(found), logs[0]["event"]) == ("Repair warranty", reranker.UNAVAILABLE)


async def test_a_copy_in_a_folder_scores_as_the_models_card_says(tmp_path):
    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / name).symlink_to(hf_hub_download(reranker.MODEL, name))
    question = "How many people live in Berlin?"
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
        "kilometers.",
        "Berlin is well known for its museums.",
    ]
    scores = await Reranker(tmp_path).score([(question, passage) for passage in passages])
    assert scores == pytest.approx([8.61, -4.32], abs=0.4)
