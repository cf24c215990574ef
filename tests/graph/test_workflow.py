from pathlib import Path
from types import SimpleNamespace

from graph.workflow import build

ARCHITECTURE = Path(__file__).resolve().parents[2] / "docs" / "architecture.md"


def edges():
    unwired = SimpleNamespace(judge=None, chat=None)
    return build(unwired).get_graph().edges


def test_the_names_that_paused_reviews_are_stored_under_stay():
    assert {(edge.source, edge.target) for edge in edges()} >= {
        ("decide", "hold"),
        ("hold", "human_review"),
        ("human_review", "respond"),
        ("respond", "retain_memory"),
    }


def test_the_docs_draw_the_graph_that_the_code_builds():
    drawn = {line.strip() for line in ARCHITECTURE.read_text().splitlines() if "->" in line}
    built = {f"{e.source} {'-.->' if e.conditional else '-->'} {e.target}" for e in edges()}

    assert {line for line in drawn if line.endswith(tuple(e.target for e in edges()))} == built
