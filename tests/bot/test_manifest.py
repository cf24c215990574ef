from pathlib import Path

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from bot.cli import main
from tests.support.slack_samples import slack_sample

ROOT = Path(__file__).parents[2]


def run(*options, env=None):
    return CliRunner().invoke(main, ["manifest", *options], env=env)


def test_the_committed_manifest_is_what_the_command_prints():
    assert (ROOT / "manifest.yml").read_text() == run().stdout


@pytest.mark.parametrize("transport", ["socket", "http"])
def test_the_manifest_passes_slacks_schema(transport):
    schema = slack_sample("manifest-schema/manifest.schema.1.0.0.json")
    manifest = yaml.safe_load(run("--transport", transport).stdout)

    assert list(jsonschema.Draft7Validator(schema).iter_errors(manifest)) == []
    assert manifest["settings"]["socket_mode_enabled"] == (transport == "socket")


@pytest.mark.parametrize("url", ["https://shop.test/", "https://shop.test/slack/events"])
def test_events_clicks_and_the_command_share_one_address(url):
    manifest = yaml.safe_load(run("--url", url).stdout)

    assert {
        manifest["settings"]["event_subscriptions"]["request_url"],
        manifest["settings"]["interactivity"]["request_url"],
        manifest["features"]["slash_commands"][0]["url"],
    } == {"https://shop.test/slack/events"}


def test_the_command_takes_its_name_from_the_settings():
    manifest = yaml.safe_load(run(env={"TELLONCE_HISTORY_COMMAND": "my-cases"}).stdout)

    assert manifest["features"]["slash_commands"][0]["command"] == "/my-cases"


@pytest.mark.parametrize(
    "options",
    [
        ("--url", "shop.test"),
        ("--url", "http://shop.test"),
        ("--transport=socket", "--url=https://a"),
    ],
)
def test_an_unusable_address_is_refused_in_one_line(options):
    result = run(*options)

    assert (result.exit_code, result.stdout) == (1, "")
    assert len(result.stderr.splitlines()) == 1
    assert "--url" in result.stderr
