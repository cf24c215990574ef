"""Prints the transcripts of a file's conversations: python -m tests.conversations.play FILE"""

import asyncio
import os
import sys
import tempfile
import uuid
from contextlib import chdir
from pathlib import Path

from pydantic import ValidationError

from bot.embedded.postgres import running_postgres
from bot.logs import configure_logging
from bot.resources import open_hindsight
from bot.sandbox import LocalSlack
from bot.settings import Settings
from kb.db import connect
from tests.conftest import SHARED_HOME, pytest_configure
from tests.conversations.script import ScriptError, read
from tests.conversations.stage import Stage, StepError, a_working_morning
from tests.support.servers import administer, migrated_template, wait_for_hindsight
from tests.support.shop import Shop


async def transcript_of(conversation, db, hindsight, stage_on=Stage):
    async with LocalSlack(start=a_working_morning()) as slack:
        stage = stage_on(Shop(slack, db, hindsight))
        try:
            for step in conversation.steps:
                try:
                    await stage.play(step)
                except (StepError, TimeoutError) as error:
                    stage.note(f"!! {step.line} -- but {str(error) or 'it timed out'}")
        except ValidationError as error:
            stage.note(f"!! Stopped by a setting: {error.errors()[0]['msg']}")
        finally:
            await stage.shop.close()
        return stage.transcript()


async def play(conversations, settings, stage_on):
    async with running_postgres(settings) as postgres, open_hindsight(settings) as hindsight:
        template = await migrated_template(postgres)
        await wait_for_hindsight(hindsight)
        for conversation in conversations:
            name = f"test_{uuid.uuid4().hex}"
            administer(postgres, f"CREATE DATABASE {name} TEMPLATE {template}")
            try:
                async with connect(postgres.url(name)) as db:
                    transcript = await transcript_of(conversation, db, hindsight, stage_on)
            finally:
                administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")
            sys.stdout.write(f"# {conversation.title}\n\n{transcript}\n\n")
            sys.stdout.flush()


def main(paths, stage_on=Stage):
    try:
        conversations = [each for path in paths for each in read(path)]
    except (ScriptError, OSError) as error:
        sys.exit(str(error))
    if not conversations:
        sys.exit(__doc__)
    # As in the tests, a developer's own variables and .env stay out of it.
    pytest_configure()
    configure_logging("error")
    shared = SHARED_HOME and Path(SHARED_HOME).resolve()
    with tempfile.TemporaryDirectory(prefix="tellonce-play-") as folder, chdir(folder):
        os.environ["TELLONCE_HOME"] = folder
        asyncio.run(play(conversations, Settings(home=shared or Path(folder)), stage_on))


if __name__ == "__main__":
    main(sys.argv[1:])
