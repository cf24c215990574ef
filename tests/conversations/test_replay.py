import json
from functools import partial
from uuid import uuid4

import pytest

from kb.db import connect
from tests.conversations.play import transcript_of
from tests.conversations.replay import Recording, ReplayStage
from tests.conversations.script import read
from tests.support.gemini import MARKED, MARKER
from tests.support.servers import administer

SCRIPT = """# Three turns
Ann: My laptop screen is flickering.
Ann in thread: How much will the repair cost?
Ann in thread: Can I borrow a laptop meanwhile?
"""


@pytest.fixture
def replay(postgres, template, hindsight, tmp_path):
    (tmp_path / "script.txt").write_text(SCRIPT)
    [conversation] = read(tmp_path / "script.txt")

    async def replay():
        name = f"test_{uuid4().hex}"
        administer(postgres, f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            async with connect(postgres.url(name)) as db:
                with Recording(tmp_path) as recording:
                    stage_on = partial(ReplayStage, recording=recording)
                    return await transcript_of(conversation, db, hindsight, stage_on)
        finally:
            administer(postgres, f"DROP DATABASE {name} WITH (FORCE)")

    return replay


async def test_each_run_makes_the_same_requests_and_gets_one_turn_further(replay, tmp_path):
    for _ in range(3):
        await replay()
        [request] = (tmp_path / "requests").iterdir()
        assert set(json.loads(request.read_text())) == {"system", "data", "schema"}
        (tmp_path / "answers" / request.name).write_text(json.dumps(MARKED))

    assert MARKER in await replay()
    assert list((tmp_path / "requests").iterdir()) == []
