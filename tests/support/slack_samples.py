"""Third-party data on Slack's contract. It is not ours to ship, so tests skip without it."""

import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "slack-samples"


def slack_sample(name):
    if not SAMPLES.is_dir():
        pytest.skip("the Slack reference data is not on this machine")
    return json.loads((SAMPLES / name).read_text())
