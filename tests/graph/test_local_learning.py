import numpy as np

from graph import cache
from graph.engines.learning import teach
from graph.engines.local import corpus
from graph.engines.local.engine import LocalEngine
from graph.engines.reading import Message
from kb.cases import categories
from kb.cases.categories import Example
from kb.db import fetch_column

WHINE = "my dock makes a whining noise when the monitor is on"


async def new_cases(conn, count):
    return await fetch_column(
        conn,
        "INSERT INTO cases (category, status, opened_at, updated_at) "
        "SELECT 'unknown', 'closed', now(), now() FROM generate_series(1, %s) RETURNING id",
        [count],
    )


async def category(engine, text):
    await engine.refresh()
    return (await engine.read(Message(text), [])).category


async def test_past_tickets_teach_the_shops_own_names(db, embedder):
    texts = ["display is cracked", "lines on the screen", "the screen stays black"]
    async with db.connection() as conn:
        cases = zip(await new_cases(conn, 3), texts, strict=True)
        await teach(conn, embedder, [Example(case, text, None, "panels") for case, text in cases])
        assert (await categories.names(conn))[-2:] == ["unknown", "panels"]
    engine = await LocalEngine.load(embedder, db)
    assert await category(engine, "my monitor flickers") == "panels"
    assert await category(engine, "you charged my card twice") == "billing"


async def test_one_correction_counts_until_its_case_is_erased(db, embedder):
    engine = await LocalEngine.load(embedder, db)
    similar = "My dock makes a whining noise whenever the monitor is on!"
    before = await category(engine, similar)
    async with db.connection() as conn:
        [case] = await new_cases(conn, 1)
        await categories.correct(conn, Example(case, WHINE, None, "returns"))
        assert await category(engine, similar) == "returns" != before
        await conn.execute("DELETE FROM cases")
    assert await category(engine, similar) == before


async def test_an_import_does_not_overrule_a_correction(db, embedder):
    async with db.connection() as conn:
        [case] = await new_cases(conn, 1)
        await categories.correct(conn, Example(case, WHINE, None, "ports"))
        await teach(conn, embedder, [Example(case, WHINE, None, "screen")])
        assert [example.category for example in await categories.examples(conn)] == ["ports"]


async def test_a_forgotten_report_takes_its_example_with_it(db):
    async with db.connection() as conn:
        [case] = await new_cases(conn, 1)
        await conn.execute(
            "INSERT INTO entries (case_id, kind, text, at) VALUES (%s, 'reported', %s, now())",
            [case, WHINE],
        )
        await categories.correct(conn, Example(case, WHINE, None, "ports"))
        await conn.execute("DELETE FROM entries")
        assert await categories.examples(conn) == []


async def test_a_large_import_keeps_the_newest_examples_of_every_category(
    db, embedder, monkeypatch
):
    monkeypatch.setattr(categories, "EXAMPLES_KEPT", 4)
    async with db.connection() as conn:
        rare, *common = await new_cases(conn, 21)
        examples = [Example(case, f"slow {case}", None, "performance") for case in common]
        await teach(conn, embedder, [Example(rare, "no ink", None, "printing"), *examples[:10]])
        await teach(conn, embedder, examples[10:])
        assert [each.case_id for each in await categories.examples(conn)] == [rare, *common[-3:]]


async def test_a_damaged_cache_is_computed_again(embedder, tmp_path, monkeypatch):
    (tmp_path / "tiny.txt").write_text("[screen]\nit flickers\n")
    monkeypatch.setattr(corpus, "EXAMPLES", tmp_path)
    monkeypatch.setattr(cache, "user_cache_path", lambda _: tmp_path)
    first = await corpus.load_corpus("tiny", embedder)
    [cached] = tmp_path.glob("*.npy")
    cached.write_bytes(cached.read_bytes()[:200])
    again = await corpus.load_corpus("tiny", embedder)
    assert np.array_equal(first.features.meaning, again.features.meaning)
    assert np.array_equal(np.load(cached), first.features.meaning)
