import asyncio

import click

from bot.commands.onboarding.outside_checks import check_outside
from bot.commands.onboarding.report import Report
from bot.commands.onboarding.service_checks import check_services
from bot.commands.onboarding.slack_checks import check_slack
from bot.settings import load_settings
from kb.errors import UserError


@click.command("doctor")
@click.option(
    "--live",
    metavar="CHANNEL",
    help="Also post, read back and delete test messages in this channel, given by name or id.",
)
def command(live: str | None = None) -> None:
    """Check Slack, the database, the memory and the models, with a remedy for each failure."""
    settings, report = load_settings(), Report()
    asyncio.run(check_slack(report, settings, live))
    asyncio.run(check_services(report, settings))
    asyncio.run(check_outside(report, settings))
    if report.failures:
        raise UserError(
            f"{report.failures} of the checks failed. Follow the remedy on each FAIL line."
        )
