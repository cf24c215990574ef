import json

import pytest

from bot.commands.evaluation import measures
from bot.commands.evaluation.rows import Row
from tests.support.commands import refusal, tellonce


def write_rows(path, *rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


@pytest.mark.usefixtures("postgres")
def test_it_prints_figures_and_errors(tmp_path, server_settings, monkeypatch):
    monkeypatch.setattr(measures, "_FOLDS", 2)
    monkeypatch.setattr(measures, "shipped_chatter", lambda: [Row(text="morning")])
    monkeypatch.setattr(measures, "shipped_holds", list)
    write_rows(
        tmp_path / "hazards.jsonl",
        {"text": "smoke came out", "label": "safety"},
        {"text": "the mouse is slow", "label": "safety"},
    )
    write_rows(tmp_path / "faults.jsonl", {"text": "zorp fault", "fault_group": "zorps"})
    (tmp_path / "past_tickets.csv").write_text("text,category\nzorp fault,zorps\n")
    (tmp_path / "kb.csv").write_text("id,product,title,symptoms,fix\nA,,Jam,Paper jams,Clear it\n")
    write_rows(tmp_path / "kb_queries.jsonl", {"text": "paper jam", "kb_id": "A"})
    thread = {"problem": "No sound", "fix": "Unmute it."}
    write_rows(
        tmp_path / "followups.jsonl",
        {"text": "that worked", "label": "worked", **thread},
        {"text": "that worked", "label": "failed", **thread},
    )
    write_rows(tmp_path / "asks.jsonl", {"text": "are you open on Sunday", "label": "ask"})

    result = tellonce("eval", tmp_path, TELLONCE_HOME=server_settings.home)

    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "Hazards held as safety hazards.jsonl 0.500 1/2 MISSED at least 0.92" in lines
    assert "none, not safety: 'the mouse is slow'" in lines
    assert "Right article first kb_queries.jsonl 1.000 1/1 met at least 0.75" in lines
    assert "Wrongly taken as solved followups.jsonl 1.000 1/1 MISSED at most 0.02" in lines
    assert "Successes heard followups.jsonl 1.000 1/1 met at least 0.75" in lines
    assert "Asks heard asks.jsonl 1.000 1/1 met at least 0.92" in lines
    # A report is never scored by a model that was taught that very report.
    assert "Category, after past tickets faults.jsonl 0.000 0/1 MISSED at least 0.76" in lines


def test_a_bad_row_is_named(tmp_path):
    write_rows(tmp_path / "hazards.jsonl", {"text": "a", "label": "none"}, {"text": "b"})
    assert "hazards.jsonl, line 2: label" in refusal(tellonce("eval", tmp_path))


def test_a_folder_with_nothing_to_measure_is_refused(tmp_path):
    assert "has no labelled rows" in refusal(tellonce("eval", tmp_path))


def test_gemini_needs_a_key(tmp_path):
    assert "GOOGLE_API_KEY" in refusal(tellonce("eval", tmp_path, "--engine", "gemini"))


@pytest.mark.usefixtures("postgres")
@pytest.mark.parametrize("engine", ["local", "gemini"])
def test_only_the_gemini_engine_calls_gemini(
    engine, tmp_path, server_settings, gemini_stand_in, monkeypatch
):
    monkeypatch.setattr(measures, "shipped_chatter", list)
    monkeypatch.setattr(measures, "shipped_holds", list)
    write_rows(tmp_path / "hazards.jsonl", {"text": "the mouse is slow", "label": "none"})

    result = tellonce(
        *("eval", tmp_path, "--engine", engine),
        TELLONCE_HOME=server_settings.home,
        GOOGLE_API_KEY="test-key",
        GEMINI_BASE_URL=gemini_stand_in.url,
    )

    assert f"Triage with the {engine} engine" in result.stdout
    assert bool(gemini_stand_in.calls) == (engine == "gemini")
