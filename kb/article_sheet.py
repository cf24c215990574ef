"""Articles as rows of a spreadsheet."""

import csv
from pathlib import Path

from kb.articles import Article

STARTER_FILE = Path(__file__).with_name("starter_articles.csv")


def read_articles(path: Path) -> list[Article]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Article(
                r["id"],
                r["product"],
                r["title"],
                r["symptoms"],
                r["fix"],
                r["examples"].splitlines(),
            )
            for r in csv.DictReader(file)
        ]
