import psycopg
import pytest
from click.testing import CliRunner

from bot.commands import kb_ask
from kb.errors import UserError


@pytest.fixture
def ask(database_url, gemini_stand_in):
    with psycopg.connect(database_url) as conn:
        conn.execute("INSERT INTO articles (id, title, fix) VALUES ('a1', 'Flicker', 'Reseat it')")

    def ask(question, key="test-key"):
        environment = {
            "DATABASE_URL": database_url,
            "GEMINI_BASE_URL": gemini_stand_in.url,
            "GOOGLE_API_KEY": key,
        }
        return CliRunner().invoke(kb_ask.ask, [question], env=environment, catch_exceptions=False)

    return ask


def test_it_shows_the_queries_and_the_answer(ask, gemini_stand_in):
    gemini_stand_in.script("Step", action="query", sql="SELECT id FROM articles")
    gemini_stand_in.script("Step", action="answer", article_id="a1")
    assert ask("it blinks").stdout.splitlines()[-4:] == [
        "Query 1: SELECT id FROM articles",
        '  {"id":"a1"}',
        "Answer: a1, Flicker",
        "Reseat it",
    ]


def test_it_says_when_nothing_fits(ask):
    result = ask("it smells of cheese")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Answer: no article fits.")


def test_without_a_key_it_shows_the_search_alone(ask):
    assert ask("it blinks", key=None).stdout == "Would not be sent. There is nothing to search.\n"


def test_an_outage_is_not_passed_off_as_no_article(ask, gemini_stand_in):
    gemini_stand_in.fault = "404"
    with pytest.raises(UserError, match="TELLONCE_MODEL"):
        ask("it blinks")
