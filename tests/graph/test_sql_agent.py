import pytest

from graph.engines.model.sql_agent import SqlAgent
from graph.engines.model.sql_check import refusal

SEARCH = "SELECT id FROM articles WHERE title ILIKE '%flicker%'"


@pytest.fixture
async def agent(gemini, db):
    async with db.connection() as conn:
        await conn.execute(
            """INSERT INTO articles (id, title, fix, retired) VALUES
               ('cable', 'Screen flickers', 'Reseat the cable', false),
               ('driver', 'Screen goes black', 'Update the driver', false),
               ('old', 'Flicker, withdrawn', 'Hit it', true)"""
        )
    return await SqlAgent.open(gemini, db)


async def test_the_model_sees_errors_and_rows_and_names_an_article(agent, gemini_stand_in):
    gemini_stand_in.script("Step", action="query", sql="SELECT nonsense FROM articles")
    gemini_stand_in.script("Step", action="query", sql=f"{SEARCH};")
    gemini_stand_in.script("Step", action="answer", article_id="cable")

    finding = await agent.find("it blinks", candidates=["driver", "old"])

    assert finding.article_id == "cable"
    seen = gemini_stand_in.calls[-1].data
    assert [article["id"] for article in seen["candidates"]] == ["driver"]
    assert seen["steps"][0]["error"] == 'column "nonsense" does not exist'
    assert seen["steps"][1]["rows"] == ['{"id":"cable"}']


async def test_the_model_gets_three_calls_and_no_more(agent, gemini_stand_in):
    for _ in range(5):
        gemini_stand_in.script("Step", action="query", sql=SEARCH, article_id="cable")
    assert (await agent.find("it blinks")).article_id is None
    assert [call.data["queries_left"] for call in gemini_stand_in.calls] == [2, 1, 0]


async def test_only_a_live_article_that_is_not_excluded_can_be_named(agent, gemini_stand_in):
    for named in ("invented", "old", "cable", "\0"):
        gemini_stand_in.script("Step", action="answer", article_id=named)
        assert (await agent.find("it blinks", ["cable"], exclude={"cable"})).article_id is None
    assert gemini_stand_in.calls[0].data["candidates"] == []


async def test_a_refused_query_is_explained_to_the_model(agent, gemini_stand_in):
    gemini_stand_in.script("Step", action="query", sql="DELETE FROM articles")
    await agent.find("it blinks")
    assert "Only one SELECT" in gemini_stand_in.calls[1].data["steps"][0]["error"]


async def test_a_failing_model_gives_no_article(agent, gemini_stand_in):
    gemini_stand_in.fault = "429"
    finding = await agent.find("it blinks", ["cable"])
    assert finding.article_id is None
    assert "quota" in finding.failure


async def test_a_failing_database_gives_no_article(agent, db):
    async with db.connection() as conn:
        await conn.execute("DROP SCHEMA article_views CASCADE")
    finding = await agent.find("it blinks", ["cable"])
    assert finding.article_id is None
    assert "database" in finding.failure


async def test_ordinary_searches_pass_the_parser_and_run(agent):
    for query in [
        f"{SEARCH} -- a comment",
        f"{SEARCH} UNION SELECT article_id FROM article_views.examples",
        f"WITH hits AS ({SEARCH}) SELECT count(*) FROM hits",
        "SELECT id, left(fix, 80) FROM articles WHERE lower(title) ~* 'flick|blink' LIMIT 5",
        "SELECT id FROM articles WHERE title ILIKE ANY (ARRAY['%flick%', '%blink%'])",
        "SELECT a.id FROM articles a LEFT JOIN examples e ON e.article_id = a.id",
        """SELECT id FROM articles, websearch_to_tsquery('english', 'flicker') q
           WHERE to_tsvector('english', title || ' ' || symptoms) @@ q
           ORDER BY ts_rank(to_tsvector('english', title), q) DESC""",
    ]:
        assert refusal(query) is None
        assert await agent.reader.select(query)


@pytest.mark.parametrize(
    "query",
    [
        "",
        "not SQL at all (",
        "SELECT 'unclosed",
        "SELECT 1; SELECT 2",
        "UPDATE articles SET fix = ''",
        "SET ROLE postgres",
        "EXPLAIN ANALYZE SELECT 1",
        "WITH gone AS (DELETE FROM articles RETURNING id) SELECT * FROM gone",
        "SELECT * INTO mine FROM articles",
        "SELECT * FROM articles FOR UPDATE",
        "SELECT * FROM customers",
        "SELECT * FROM public.articles",
        "SELECT (SELECT query FROM pg_stat_activity LIMIT 1)",
        "SELECT * FROM pg_ls_dir('.')",
        "SELECT pg_catalog.set_config('role', 'postgres', false)",
        "SELECT pg_advisory_lock(1)",
        "SELECT repeat('x', 1000000000)",
        "SELECT * FROM generate_series(1, 1000000000)",
        "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n",
        pytest.param(f"SELECT {'(' * 900}1{')' * 900}", id="deep"),
        pytest.param(f"SELECT '{'x' * 3000}'", id="long"),
    ],
)
def test_the_parser_admits_nothing_but_one_select_of_the_views(query):
    assert refusal(query)
