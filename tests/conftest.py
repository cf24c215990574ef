"""Real servers for every test. Runs with the same TELLONCE_TEST_HOME share them."""

import os
import tempfile
import uuid
from pathlib import Path

import pytest
import structlog

from bot.embedded.postgres import running_postgres
from bot.resources import open_hindsight
from bot.settings import Settings
from kb.db import connect
from tests.support.endpoint import EndpointStandIn
from tests.support.gemini import GeminiStandIn
from tests.support.servers import administer, held_open, migrated_template, run, wait_for_hindsight

SETTING_PREFIXES = ("SLACK_", "GOOGLE_", "GEMINI_", "DATABASE_", "HINDSIGHT_", "TELLONCE_")
SHARED_HOME = os.environ.get("TELLONCE_TEST_HOME")


def pytest_configure():
    for name in list(os.environ):
        if name.upper().startswith(SETTING_PREFIXES) or name == "PORT":
            del os.environ[name]


@pytest.fixture(scope="session", autouse=True)
def _away_from_own_settings(tmp_path_factory):
    """Keeps tests, and the processes that they start, off a developer's .env and data."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("cwd"))
        patch.setenv("TELLONCE_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(autouse=True)
def _logging_as_it_was():
    """A command that runs in this process sets the log level, which no later test should get."""
    before = structlog.get_config()
    yield
    structlog.configure(**before)


@pytest.fixture(scope="session")
def server_settings(_away_from_own_settings):
    with tempfile.TemporaryDirectory(prefix="tellonce-test-") as folder:
        yield Settings(home=Path(SHARED_HOME or folder))


@pytest.fixture(scope="session")
def postgres(server_settings):
    with held_open(running_postgres(server_settings)) as server:
        yield server


@pytest.fixture(scope="session")
def template(postgres):
    return run(migrated_template(postgres))


@pytest.fixture
def database_url(postgres, template):
    name = f"test_{uuid.uuid4().hex}"
    administer(postgres, f"CREATE DATABASE {name} TEMPLATE {template}")
    yield postgres.url(name)
    administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def db(database_url):
    async with connect(database_url) as database:
        yield database


@pytest.fixture(scope="session")
def hindsight(server_settings):
    with held_open(open_hindsight(server_settings)) as endpoint:
        run(wait_for_hindsight(endpoint))
        yield endpoint


@pytest.fixture(scope="session")
def embedder():
    from graph.language.embedding import Embedder

    return Embedder(None)


@pytest.fixture
def gemini_stand_in():
    with GeminiStandIn() as stand_in:
        yield stand_in


@pytest.fixture(params=[GeminiStandIn, EndpointStandIn], ids=["gemini", "endpoint"])
def stand_in(request):
    """Each provider in turn."""
    with request.param() as stand_in:
        yield stand_in


@pytest.fixture
async def gemini(gemini_stand_in):
    from graph.engines.gemini import Gemini
    from graph.engines.model.client import Model

    client = Model(Gemini("test-key", "gemini-3.5-flash-lite", gemini_stand_in.url), seconds=9)
    yield client
    await client.aclose()
