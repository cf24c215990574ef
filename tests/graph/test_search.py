from dataclasses import replace

import pytest

from graph.knowledge import search as search_module
from graph.knowledge.publishing import load_starter_articles, publish_articles
from graph.knowledge.search import Found
from graph.language.products import product_in
from kb.db import connect
from kb.knowledge import article_index, articles
from kb.knowledge.articles import Article

CHARGING = Article(
    "charging", "Laptop", "Battery not charging", "Plugged in, but it does not charge", "Reseat it."
)
JAM = Article("jam", "printer", "Paper jam", "Paper gets stuck in the feed tray", "Pull it out.")


def error_article(code, product="printer"):
    return Article(
        f"{product} {code}", product, f"Error {code}", f"The display shows {code}", "Fix"
    )


@pytest.fixture
def publish(db, embedder):
    return lambda *published: publish_articles(db, embedder, published)


@pytest.fixture
def search(db, embedder):
    return lambda text, exclude=(): search_module.search(
        db, embedder, text, product_in(text), exclude
    )


@pytest.fixture
def answer(search):
    async def answer(text, exclude=()):
        found = await search(text, exclude)
        return found.candidates[0].id if found.band == "sure" else None

    return answer


async def record_outcomes(db, article_id, result, times):
    async with db.connection() as conn:
        await conn.execute(
            """
            WITH one AS (
                INSERT INTO cases (category, status, opened_at, updated_at)
                VALUES ('power', 'closed', now(), now()) RETURNING id
            )
            INSERT INTO fixes (case_id, article_id, result, offered_at)
            SELECT id, %s, %s, now() FROM one, generate_series(1, %s)
            """,
            [article_id, result, times],
        )


async def test_an_empty_knowledge_base_needs_no_model(db):
    assert await search_module.search(db, None, "My laptop won't charge", "laptop") == Found(
        "nothing", []
    )


async def test_a_lone_article_answers_its_paraphrases_and_no_other_fault(publish, answer):
    await publish(CHARGING)
    expected = {
        "My laptop won't charge even though it's plugged in": "charging",
        "Hi team, the ThinkPad isn't charging since yesterday. Any ideas? Thanks!": "charging",
        "My laptop screen is flickering": None,
        "My laptop is acting up": None,
        "laptop battery drains quickly": None,
        "My phone won't charge even though it's plugged in": None,
    }
    assert {text: await answer(text) for text in expected} == expected


async def test_the_starter_articles_answer_known_faults_and_leave_the_rest(db, embedder, answer):
    await load_starter_articles(db, embedder)
    expected = {
        "Wi-Fi drops out constantly since Monday": "wifi-drops",
        "Paper keeps getting stuck in my printer": "printer-jam",
        "desktop PC is super slow": "computer-slow",
        "I can't get my new headphones to pair over bluetooth": "bluetooth-pairing",
        "my laptop won't detect the second monitor": "monitor-no-signal",
        "My laptop screen is flickering.": None,
        "My laptop screen is cracked": None,
        "My laptop is acting up again.": None,
        "I spilled coffee on my laptop keyboard": None,
        "I lost my TV remote": None,
        "a new starter needs VPN": None,
        "I was charged twice": None,
    }
    assert {text: await answer(text) for text in expected} == expected


async def test_an_article_is_not_sent_for_a_fault_beside_its_examples(db, embedder, search):
    await load_starter_articles(db, embedder)
    for text, nearest in {
        "There is an echo on my Teams calls": "call-microphone",
        "My PC won't boot after a Windows update": "windows-update",
    }.items():
        found = await search(text)
        assert (found.band, found.candidates[0].id) == ("unsure", nearest)
        assert "examples" in found.reason


async def test_a_neighbouring_fault_finds_its_own_starter_article(db, embedder, search):
    await load_starter_articles(db, embedder)
    for text, own in {
        "VPN disconnects every hour": "vpn-drops",
        "My webcam picture is upside down in Teams": "call-camera-picture",
    }.items():
        assert (await search(text)).candidates[0].id == own


async def test_the_top_article_is_a_candidate_even_when_nothing_is_close(publish, search):
    await publish(JAM)
    found = await search("I would like a refund\0")
    assert (found.band, [each.id for each in found.candidates]) == ("nothing", ["jam"])


async def test_an_error_code_must_be_the_articles_own(publish, answer, search):
    await publish(error_article("E04"))
    assert await answer("my printer says e-4") == "printer E04"
    assert await answer("The printer's display shows error E05") is None

    await publish(*(error_article(f"E{number:02}") for number in range(5, 60)))
    assert await answer("The printer's display shows error E05") == "printer E05"
    assert await answer("The printer's display shows an error") is None
    assert len((await search("printer error E41")).candidates) == 3


async def test_a_model_picks_its_own_article_and_never_anothers(publish, answer):
    wifi = Article("", "", "Drops Wi-Fi", "It disconnects from wireless networks", "Update it.")
    await publish(*(replace(wifi, id=f"X{n}", product=f"Acme X{n}") for n in range(200, 260)))
    assert await answer("My Acme X231 keeps losing wifi") == "X231"
    assert await answer("My Acme X900 keeps losing wifi") is None
    assert await answer("My Acme X231 has a cracked case") is None


async def test_an_article_for_any_product_fits_every_device(publish, answer):
    await publish(replace(CHARGING, product="All devices"))
    assert await answer("My tablet is plugged in but won't charge") == "charging"


async def test_a_failed_fix_is_not_offered_and_promotes_no_neighbour(publish, search):
    drain = Article("drain", "laptop", "Battery drains", "It does not hold its charge", "Dim it.")
    await publish(CHARGING, drain)
    found = await search("My laptop battery won't charge", exclude=["charging"])
    assert (found.band, [each.id for each in found.candidates]) == ("unsure", ["drain"])


async def test_outcomes_choose_between_articles_that_both_fit(db, publish, answer):
    text = "My laptop is plugged in but the battery is not charging"
    await publish(CHARGING, replace(CHARGING, id="other"))
    assert await answer(text) is None
    await record_outcomes(db, "other", "worked", 3)
    assert await answer(text) == "other"
    await record_outcomes(db, "other", "failed", 30)
    assert await answer(text) == "charging"


async def test_changes_by_another_process_show_at_once(database_url, embedder, answer):
    text = "paper is stuck in my printer"
    assert await answer(text) is None
    async with connect(database_url) as other:
        await publish_articles(other, embedder, [JAM])
        assert await answer(text) == "jam"
        async with article_index.changing(other) as conn:
            await articles.retire(conn, ["jam"])
    assert await answer(text) is None


async def test_only_changed_wording_is_embedded_again(db, embedder, publish):
    class Recording:
        texts = ()

        async def embed(self, texts):
            self.texts = [*self.texts, *texts]
            return await embedder.embed(texts)

    await publish(CHARGING, JAM)
    changed = [replace(CHARGING, fix="Try another socket."), replace(JAM, examples=["It chews"])]
    await publish_articles(db, recording := Recording(), changed)

    assert "it chews" in recording.texts
    assert not any("charg" in text for text in recording.texts)
    async with db.connection() as conn:
        assert await articles.get_many(conn, ["jam", "gone", "charging"]) == changed[::-1]
