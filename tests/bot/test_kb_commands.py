import json

import pytest

from tests.support.commands import refusal, tellonce

HEADER = "id,product,title,symptoms,fix,examples\n"
JAM = 'jam,printer,Paper jam,,"- Open the cover\n- Pull","it jams\n=stuck"\n'
SLOW = "slow,,Slow,Takes ages,Restart it,\n"


@pytest.fixture
def kb(database_url, embedder, monkeypatch):
    monkeypatch.setattr("bot.commands.kb.Embedder", lambda *_, **__: embedder)  # loaded already
    return lambda *args: tellonce("kb", *args, DATABASE_URL=database_url)


@pytest.fixture
def import_(kb, tmp_path):
    def import_(content):
        (tmp_path / "kb.csv").write_text(content, encoding="utf-8")
        return kb("import", tmp_path / "kb.csv")

    return import_


def listed(kb):
    return json.loads(kb("list", "--json").stdout)


def test_importing_again_updates_and_never_doubles(kb, import_):
    assert import_(HEADER + JAM).stdout == ""
    import_(HEADER + JAM.replace("Paper jam", "Jammed"))
    assert listed(kb) == [
        {
            "id": "jam",
            "product": "printer",
            "title": "Jammed",
            "symptoms": "",
            "fix": "- Open the cover\n- Pull",
            "examples": ["it jams", "=stuck"],
            "staff_only": False,
        }
    ]
    assert kb("list").stdout == "jam\tprinter\tJammed\n"


def test_one_bad_row_stores_nothing(kb, import_, tmp_path):
    assert "line 3: the fix is empty" in refusal(import_(HEADER + SLOW + "x,,Title,,,\n"))
    assert "line 3: the id 'slow' is also on line 2" in refusal(import_(HEADER + SLOW * 2))
    assert "No such file" in refusal(kb("import", tmp_path / "absent.csv"))
    assert listed(kb) == []


def test_a_retired_article_stays_so_until_a_file_says_otherwise(kb, import_, tmp_path):
    import_(HEADER + JAM + SLOW)
    before = listed(kb)
    kb("export", tmp_path / "before.csv")

    assert "There is no article 'jm'" in refusal(kb("retire", "slow", "jm"))
    kb("retire", "jam")
    assert "Still retired" in import_(HEADER + JAM).stderr
    kb("export", tmp_path / "after.csv")
    kb("import", tmp_path / "after.csv")
    assert [article["id"] for article in listed(kb)] == ["slow"]

    kb("import", tmp_path / "before.csv")
    assert listed(kb) == before


def test_an_audience_is_exported_and_stays_until_a_file_says_otherwise(kb, import_, tmp_path):
    def is_for_outsiders():
        return "Restart it" in kb("ask", "It takes ages").stdout

    with_audience = HEADER.replace("examples", "internal")
    import_(with_audience + SLOW.replace("\n", "yes\n"))
    import_(HEADER + SLOW)
    assert not is_for_outsiders()
    kb("export", tmp_path / "exported.csv")

    import_(with_audience + SLOW.replace("\n", "no\n"))
    assert is_for_outsiders()
    kb("import", tmp_path / "exported.csv")
    assert not is_for_outsiders()


def test_the_starter_articles_leave_a_shops_edits_alone(kb, import_):
    import_(HEADER + "printer-jam,printer,Our own,,Ring us,\n")
    kb("starter")
    titles = {article["id"]: article["title"] for article in listed(kb)}
    assert titles["printer-jam"] == "Our own"
    assert len(titles) >= 30


def test_export_names_a_place_that_it_cannot_write(kb, tmp_path):
    assert "Cannot write" in refusal(kb("export", tmp_path / "absent" / "kb.csv"))
    assert "ends in .csv" in refusal(kb("export", tmp_path / "kb.xlsx"))
