"""`doctor` and `setup`, against the local Slack and real servers."""

import re
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import dotenv
import pytest

from bot.sandbox import LocalSlack
from tests.support.commands import tellonce
from tests.support.endpoint import EndpointStandIn
from tests.support.gemini import GeminiStandIn
from tests.support.pooler import behind_pgbouncer
from tests.support.servers import held_open


@asynccontextmanager
async def local_slack():
    async with LocalSlack() as slack:
        yield slack


@pytest.fixture
def slack():
    with held_open(local_slack()) as slack:
        slack.page_size = 2
        yield slack


@pytest.fixture
def desk(slack):
    sam, tia = slack.add_user("Sam Okafor"), slack.add_user("Tia Berg", email="tia@example.com")
    customer = slack.add_user("Cy Ortiz", external=True)
    return SimpleNamespace(
        sam=sam,
        tia=tia,
        customer=customer,
        technicians=slack.add_group("technicians", tia),
        help=slack.add_channel("help", sam, customer, shared=True),
        lobby=slack.add_channel("lobby", sam),
        back_room=slack.add_channel("back-room", sam, private=True),
    )


@pytest.fixture
def services(slack, database_url, hindsight):
    return {
        "SLACK_API_URL": f"{slack.url}/api/",
        "DATABASE_URL": database_url,
        "HINDSIGHT_URL": hindsight.url,
        "HINDSIGHT_API_KEY": hindsight.api_key,
    }


@pytest.fixture
def doctor(slack, desk, services):
    sound = {
        **services,
        **slack.environment("socket"),
        "TELLONCE_SUPERVISORS": desk.sam.id,
        "TELLONCE_STAFF": desk.technicians.id,
        "TELLONCE_STAFF_CHANNEL": desk.back_room.id,
    }

    def run(*args, **changes):
        result = tellonce("doctor", *args, **sound | changes)
        found = {"ok": {}, "FAIL": {}, "skip": {}}
        for line in result.stdout.splitlines():
            found[line[:4].strip()][line[6:23].strip()] = line[23:]
        assert result.exit_code == bool(found["FAIL"])
        return SimpleNamespace(ok=found["ok"], failed=found["FAIL"], skipped=found["skip"])

    return run


@pytest.fixture
def gemini():
    with GeminiStandIn() as stand_in:
        yield stand_in


def test_a_sound_set_up_passes_every_check_and_posts_nothing(doctor, gemini, slack):
    report = doctor(GOOGLE_API_KEY="key", GEMINI_BASE_URL=gemini.url)

    assert (report.failed, report.skipped) == ({}, {})
    assert {"Scopes", "Staff channel", "Read-only role", "Hindsight", "Gemini"} <= set(report.ok)
    assert slack.calls_to("chat.postMessage") == []


def test_an_app_from_an_earlier_manifest_passes_and_hears_what_is_optional(doctor, slack):
    slack.scopes.remove("reactions:write")

    report = doctor()

    assert report.failed == {}
    assert all(
        word in report.ok["Scopes"]
        for word in ("Optional", "reactions:write", "user_change", "channel_id_changed")
    )


@pytest.mark.parametrize(("mode", "refused"), [("transaction", True), ("session", False)])
def test_only_a_transaction_pooler_is_refused(doctor, database_url, mode, refused):
    with behind_pgbouncer(database_url, mode) as url:
        report = doctor(DATABASE_URL=url)

    assert ("session mode" in report.failed.get("Database", "")) == refused
    assert ("Migrations" in report.ok) != refused


def test_each_fault_gets_its_own_remedy(doctor, slack, desk, gemini):
    slack.scopes.remove("files:read")
    gemini.fault = "404"
    report = doctor(
        SLACK_APP_TOKEN="xapp-wrong",
        TELLONCE_SUPERVISORS="U404",
        TELLONCE_STAFF=slack.add_group("nobody").id,
        TELLONCE_STAFF_CHANNEL=desk.lobby.id,
        TELLONCE_DRAFT_CHANNELS="C404",
        HINDSIGHT_API_KEY="wrong",
        GOOGLE_API_KEY="key",
        GEMINI_BASE_URL=gemini.url,
    )

    remedies = {
        "Transport": "SLACK_APP_TOKEN",
        "Scopes": "lacks files:read",
        "Channels": "C404",
        "Supervisors": "U404",
        "Staff": "TELLONCE_STAFF",
        "Staff channel": "is public",
        "Hindsight": "HINDSIGHT_API_KEY",
        "Gemini": "TELLONCE_MODEL",
    }
    assert set(report.failed) == set(remedies)
    for name, remedy in remedies.items():
        assert remedy in report.failed[name]


def test_it_goes_on_when_nothing_answers(doctor, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{closed.getsockname()[1]}"
        report = doctor(
            SLACK_BOT_TOKEN="xoxb-wrong",
            DATABASE_URL=f"postgresql://{nowhere}/bot",
            HINDSIGHT_URL=f"http://{nowhere}",
            TELLONCE_EMBEDDING_MODEL_FOLDER=tmp_path,
        )

    assert list(report.failed) == ["Bot token", "Database", "Embedding model", "Hindsight"]
    assert {"Scopes", "Migrations", "Read-only role", "Gemini"} <= set(report.skipped)


def test_a_staff_channel_without_a_supervisor_fails(doctor, desk):
    assert list(doctor(TELLONCE_SUPERVISORS=desk.tia.id).failed) == ["Staff channel"]


def test_live_checks_read_back_and_leave_nothing(doctor, slack, desk):
    report = doctor("--live", "#help")

    assert report.failed == {}
    assert {"Read channel", "Read thread", "Update", "Ephemeral"} <= set(report.ok)
    assert len(desk.customer.ephemerals) == 1
    assert (slack.posts(desk.help), slack.refusals) == ([], [])


def test_live_checks_report_a_refused_thread_and_still_clean_up(doctor, slack, desk):
    slack.faults.error("conversations.replies", "not_allowed_token_type")
    report = doctor("--live", desk.lobby.id)

    assert list(report.failed) == ["Read thread"]
    assert "Ephemeral" in report.skipped
    assert slack.posts(desk.lobby) == []


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def set_up(services, *answers):
    return tellonce("setup", answers="".join(f"{answer}\n" for answer in answers), **services)


def test_setup_turns_names_into_ids_and_runs_the_doctor(slack, desk, services, env_file):
    env_file.write_text("# mine\nTELLONCE_REPEAT_LIMIT=5")
    bot, app = slack.credentials.bot_token, slack.credentials.app_token

    result = set_up(
        services, bot, app, "sam okafor", "@technicians, tia@example.com", "#back-room", ""
    )

    assert result.exit_code == 0, result.output
    assert re.search(r"ok +Supervisors", result.stdout)
    assert dotenv.dotenv_values(env_file) == {
        "TELLONCE_REPEAT_LIMIT": "5",
        "SLACK_BOT_TOKEN": bot,
        "SLACK_APP_TOKEN": app,
        "TELLONCE_SUPERVISORS": desk.sam.id,
        "TELLONCE_STAFF": f"{desk.technicians.id},{desk.tia.id}",
        "TELLONCE_STAFF_CHANNEL": desk.back_room.id,
        "GOOGLE_API_KEY": "",
    }
    assert env_file.read_text().startswith("# mine\n")
    assert env_file.stat().st_mode & 0o777 == 0o600

    before = env_file.read_text()
    assert set_up(services, *[""] * 6).exit_code == 0
    assert env_file.read_text() == before


def test_setup_takes_an_endpoint_and_warns_of_the_free_tier(slack, desk, services, env_file):
    tokens = (slack.credentials.bot_token, slack.credentials.app_token)
    with EndpointStandIn() as endpoint:
        url = endpoint.settings["model_url"]
        result = set_up(services, *tokens, desk.sam.id, "", "", url, "small", "its-key")

    assert "free tier" in result.stderr
    assert dotenv.dotenv_values(env_file)["TELLONCE_MODEL_URL"] == url
    assert {(call.body["model"], call.api_key) for call in endpoint.calls} == {("small", "its-key")}


def test_setup_asks_again_rather_than_guess(slack, desk, services, env_file):
    namesake = slack.add_user("Sam Okafor")
    supervisors = ("none", "Tia", "Sam Okafor", namesake.id)
    http = (slack.credentials.bot_token, "", slack.credentials.signing_secret)

    result = set_up(services, *http, *supervisors, "", "#help", "", "")

    for objection in ("at least one", "Try @tia.berg", "Several are called", "#help was not found"):
        assert objection in result.stderr
    saved = dotenv.dotenv_values(env_file)
    assert (saved["TELLONCE_SUPERVISORS"], saved["TELLONCE_STAFF_CHANNEL"]) == (namesake.id, "")
    assert saved["SLACK_SIGNING_SECRET"] == slack.credentials.signing_secret


def test_setup_writes_nothing_after_a_wrong_token(services, env_file):
    result = set_up(services, "xoxb-wrong")

    assert result.exit_code == 1
    assert "Slack refused SLACK_BOT_TOKEN" in result.stderr.splitlines()[-1]
    assert list(env_file.parent.iterdir()) == []
