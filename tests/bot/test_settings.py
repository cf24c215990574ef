import re
from pathlib import Path

import pytest

from bot.settings import Settings
from tests.support.commands import refusal, tellonce

ROOT = Path(__file__).parents[2]
VARIABLES = {
    field.validation_alias or f"TELLONCE_{name.upper()}"
    for name, field in Settings.model_fields.items()
}


@pytest.mark.parametrize("file", [".env.example", "docs/settings.md"])
def test_every_setting_is_described(file):
    assert VARIABLES - set(re.findall(r"[A-Z_]+", (ROOT / file).read_text())) == set()


def test_the_example_shows_the_real_defaults(tmp_path):
    example = tmp_path / "example"
    example.write_text(re.sub(r"(?m)^# (?=[A-Z_]+=)", "", (ROOT / ".env.example").read_text()))

    assert Settings(_env_file=example) == Settings()


def test_a_bad_value_is_one_line_that_names_its_variable():
    assert "TELLONCE_REPEAT_LIMIT" in refusal(tellonce("migrate", TELLONCE_REPEAT_LIMIT="often"))
