import json

import pytest

from tests.support.commands import refusal, tellonce
from tests.support.documents import REPAIRS


@pytest.fixture
def run(database_url):
    return lambda *words: tellonce(*words, DATABASE_URL=database_url)


def test_a_folder_is_added_listed_asked_synced_and_removed(run, tmp_path):
    (tmp_path / "repairs.md").write_text(REPAIRS)
    (tmp_path / "bad.pdf").write_text("junk")
    added = run("docs", "add", tmp_path)
    assert (added.exit_code, added.stdout) == (0, "")
    assert "Left out bad.pdf: It is damaged" in added.stderr

    [listed] = json.loads(run("docs", "list", "--json").stdout)
    assert (listed["file"], listed["title"]) == ("repairs.md", "Repairs")
    answer = run("kb", "ask", "How long is the warranty on a repair?").stdout
    assert answer.startswith("Would be sent.")
    assert "12 months" in answer
    assert "Repairs > Repair warranty (repairs.md)" in answer
    assert run("kb", "ask", "Do you sell gift cards?").stdout.startswith("Would not be sent.")

    (tmp_path / "repairs.md").unlink()
    assert run("docs", "sync").exit_code == 1
    kept = run("docs", "list")
    assert (kept.stdout, "last sync" in kept.stderr) == ("repairs.md\tRepairs\tpublic\n", True)
    assert run("docs", "remove", "repairs.md").stderr == "Removed 1 document.\n"
    assert run("docs", "list", "--json").stdout == "[]\n"


@pytest.mark.parametrize(
    ("source", "cause"), [("nowhere", "No such file"), ("", "is empty"), ("http://", "no address")]
)
def test_a_source_that_gives_nothing_fails_in_one_line(run, source, cause):
    assert cause in refusal(run("docs", "add", source))
