"""What `make install` and a buildpack read. `.ci/check-wheel` makes the clean install."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.embedded import postgres

ROOT = Path(__file__).parents[2]


def names(requirements):
    return {canonicalize_name(Requirement(each).name) for each in requirements}


def test_a_buildpack_gets_the_project_and_its_pins_but_no_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pinned = names(line for line in lines if "==" in line)

    assert "." in lines
    assert names(project["dependencies"]) <= pinned
    assert pinned.isdisjoint({"hindsight-api-slim", "py-rattler", "pytest", "mypy"})


@pytest.mark.parametrize(
    ("pretence", "advice"),
    [
        ("import sys; sys.version_info = (3, 15, 0)", "Python 3.11 to 3.14"),
        ("import platform as p; p.system, p.machine = lambda: 'Darwin', lambda: 'x86_64'", "Apple"),
    ],
)
def test_an_unsupported_python_is_passed_over_or_explained(tmp_path, pretence, advice):
    unsupported = tmp_path / "python"
    unsupported.write_text(f'#!/bin/sh\nexec {sys.executable} -c "{pretence}$2"\n')
    unsupported.chmod(0o755)

    def find(*pythons):
        command = ["sh", ROOT / ".ci/find-python", *pythons]
        return subprocess.run(command, capture_output=True, text=True)

    assert find(unsupported, sys.executable).stdout.strip() == sys.executable
    assert advice in find(unsupported, tmp_path / "absent").stderr


def test_a_mac_is_not_asked_for_a_locale_that_it_lacks(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    assert "--locale=C.UTF-8" not in postgres._locale_options()
