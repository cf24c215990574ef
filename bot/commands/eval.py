"""`tellonce eval`: the figures of judgement on labelled files, and the worst errors."""

import asyncio
import secrets
import statistics
from collections import Counter
from functools import partial
from pathlib import Path

import click
from prometheus_client import REGISTRY

from bot.commands.evaluation.answers import answer_figures
from bot.commands.evaluation.measures import Answer, Evaluation, Figure
from bot.commands.evaluation.rows import Folder, read_folder
from bot.judging import open_judging
from bot.resources import scratch_database
from bot.settings import Settings, load_settings
from kb.errors import UserError
from kb.text import excerpt


@click.command("eval")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--engine",
    type=click.Choice(["local", "model", "gemini"]),
    default="local",
    show_default=True,
    help="Both model and gemini mean the language model that is set.",
)
@click.option(
    "--errors", type=click.IntRange(0), default=5, show_default=True, help="Listed for each figure."
)
def command(folder: Path, engine: str, errors: int) -> None:
    """Measure judgement on the labelled files in FOLDER, in a scratch database."""
    settings = load_settings()
    if engine == "local":
        settings = settings.model_copy(update={"google_api_key": None, "model_url": None})
    elif not settings.has_model:
        raise UserError("Set GOOGLE_API_KEY or TELLONCE_MODEL_URL, or use --engine local.")
    figures, seconds = asyncio.run(_measure(settings, read_folder(folder)))
    for figure in figures:
        click.echo(_line(figure))
    median, mean = 1000 * statistics.median(seconds), 1000 * statistics.mean(seconds)
    click.echo(f"Triage with the {engine} engine: median {median:.0f} ms, mean {mean:.0f} ms.")
    part = "endpoint" if settings.model_url else "gemini"
    fallbacks = REGISTRY.get_sample_value("tellonce_fallbacks_total", {"part": part})
    if engine != "local" and fallbacks:
        click.echo(f"The model failed {fallbacks:.0f} times, and the local engine answered for it.")
    for figure in figures:
        if figure.target is not None and (worst := _worst(figure.errors)[:errors]):
            click.echo(f"\nErrors: {figure.name}, {figure.source}")
            for error in worst:
                click.echo(f"  {error.got}, not {error.expected}: {excerpt(error.text, 110)!r}")


async def _measure(settings: Settings, folder: Folder) -> tuple[list[Figure], list[float]]:
    async with (
        scratch_database(settings, f"eval_{secrets.token_hex(4)}") as db,
        open_judging(settings, db) as judging,
    ):
        evaluation = Evaluation(judging, announce=partial(click.echo, err=True))
        figures = [figure async for figure in evaluation.figures(folder)]
        figures += await answer_figures(evaluation, folder.answer_sets)
        return [figure for figure in figures if figure.answers], evaluation.seconds


def _line(figure: Figure) -> str:
    counted = f"{figure.count}/{len(figure.answers)}"
    line = f"{figure.name:33} {figure.source:18} {figure.share:.3f} {counted:>10}"
    if figure.target is None:
        return line
    bound = "at most" if figure.counts_errors else "at least"
    return f"{line}  {'MISSED' if figure.missed else 'met':6}  {bound} {figure.target:.2f}"


def _worst(errors: list[Answer]) -> list[Answer]:
    """The commonest confusions first."""
    confusions = Counter((error.expected, error.got) for error in errors)
    return sorted(errors, key=lambda error: -confusions[error.expected, error.got])
