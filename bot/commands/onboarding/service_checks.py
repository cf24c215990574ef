"""Checks of the database, the memory and the models."""

import asyncio
from contextlib import AsyncExitStack, aclosing, suppress
from uuid import uuid4

import aiohttp
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import ApiException

from bot.commands.onboarding.report import NotCheckedError, Report
from bot.models import chosen_model
from bot.resources import Endpoint, open_hindsight, reach_database
from bot.settings import Settings
from graph.language.embedding import MODEL, Embedder
from kb.db import connect, shares_sessions
from kb.errors import UserError
from kb.knowledge.reader_role import open_reader
from kb.migrate import migrate

_START_SECONDS = 120
_CALL_SECONDS = 10
_MEMORY = "The test kettle leaks from its base."


async def check_services(report: Report, settings: Settings) -> None:
    async with AsyncExitStack() as servers:
        has_database = await _check_database(report, settings, servers)
        has_model = await report.check("Embedding model", _embedding_model(settings))
        if settings.hindsight_url or (has_model and (has_database or settings.database_url)):
            await report.check("Hindsight", _hindsight(settings))
        else:
            report.skip("Hindsight", "Needs the embedded PostgreSQL and the embedding model.")
    await report.check("Model" if settings.model_url else "Gemini", _model(settings))


async def _check_database(report: Report, settings: Settings, servers: AsyncExitStack) -> bool:
    url = ""

    async def reach() -> str:
        nonlocal url
        reached = await servers.enter_async_context(reach_database(settings))
        if await shares_sessions(reached):
            raise UserError(
                "DATABASE_URL leads to a transaction pooler, which breaks locks and notifications. "
                "Use the direct address, or a pooler in session mode."
            )
        url = reached
        return "DATABASE_URL answers." if settings.database_url else f"Embedded in {settings.home}"

    if not await report.check("Database", reach()):
        report.skip("Migrations", "Needs the database.")
    elif await report.check("Migrations", _migrations(url)):
        await report.check("Read-only role", _reader_role(url, settings))
        return True
    report.skip("Read-only role", "Needs a migrated database.")
    return bool(url)


async def _migrations(url: str) -> str:
    applied = await migrate(url)
    return f"Up to date, after applying {len(applied)}." if applied else "Up to date."


async def _reader_role(url: str, settings: Settings) -> str:
    try:
        async with connect(url) as db:
            await open_reader(db)
    except UserError as error:
        if settings.has_model:
            raise
        raise NotCheckedError(f"Not needed without a model. {error}") from error
    return "It logs in, reads the articles and can reach no table."


async def _embedding_model(settings: Settings) -> str:
    await Embedder(settings.embedding_model_folder).embed([_MEMORY])
    return f"{MODEL} runs."


async def _hindsight(settings: Settings) -> str:
    if settings.hindsight_url:
        remedy = "Check HINDSIGHT_URL, and that server's log."
    else:
        remedy = f"See {settings.home / 'hindsight.log'}."
    async with open_hindsight(settings) as endpoint:
        try:
            if not settings.hindsight_url:
                await _wait_for(endpoint)
            recalled = await _round_trip(endpoint)
        except (ApiException, aiohttp.ClientResponseError) as error:
            if error.status in (401, 403):
                raise UserError("Hindsight refuses the key. Check HINDSIGHT_API_KEY.") from error
            raise UserError(f"Hindsight answered with status {error.status}. {remedy}") from error
        except (aiohttp.ClientError, TimeoutError) as error:
            raise UserError(f"Hindsight does not answer. {remedy}") from error
    if not recalled:
        raise UserError(f"Hindsight stored a memory, but did not recall it. {remedy}")
    return "It stored, recalled and deleted a test memory."


async def _wait_for(endpoint: Endpoint) -> None:
    async with asyncio.timeout(_START_SECONDS):
        while True:
            with suppress(aiohttp.ClientError):
                async with aiohttp.request("GET", f"{endpoint.url}/health", raise_for_status=True):
                    return
            await asyncio.sleep(0.25)


async def _round_trip(endpoint: Endpoint) -> bool:
    bank = f"doctor-{uuid4()}"
    client = Hindsight(endpoint.url, api_key=endpoint.api_key, timeout=_CALL_SECONDS)
    async with aclosing(client):
        await client.acreate_bank(bank, retain_extraction_mode="chunks", enable_observations=False)
        try:
            await client.aretain(bank, _MEMORY)
            return bool((await client.arecall(bank, "leaking kettle")).results)
        finally:
            await client.adelete_bank(bank)


async def _model(settings: Settings) -> str:
    if (model := chosen_model(settings)) is None:
        raise NotCheckedError(
            "With no GOOGLE_API_KEY or TELLONCE_MODEL_URL, the local engine answers."
        )
    async with aclosing(model):
        if not await model.probe():
            raise UserError(model.outage)
    return f"{settings.model} answers."
