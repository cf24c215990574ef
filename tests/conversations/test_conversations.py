"""Each conversation in scripts/ is one test."""

from pathlib import Path

import pytest

from bot.sandbox import LocalSlack
from tests.conversations.script import ScriptError, read
from tests.conversations.stage import Stage, StepError, a_working_morning
from tests.support.shop import Shop

CONVERSATIONS = [
    pytest.param(conversation, id=f"{path.stem}: {conversation.title}")
    for path in sorted(Path(__file__).with_name("scripts").glob("*.txt"))
    for conversation in read(path)
]


@pytest.fixture
async def stage(db, hindsight):
    async with LocalSlack(start=a_working_morning()) as slack:
        shop = Shop(slack, db, hindsight)
        yield Stage(shop)
        await shop.close()


async def first_failure(stage, conversation):
    for step in conversation.steps:
        try:
            await stage.play(step)
        except (StepError, TimeoutError) as error:
            reason = str(error) or "it timed out"
            return f"{step.where}: {step.line}\nbut: {reason}\n\n{stage.transcript()}"
    return None


@pytest.mark.parametrize("conversation", CONVERSATIONS)
async def test_conversation(stage, conversation):
    if failure := await first_failure(stage, conversation):
        pytest.fail(failure, pytrace=False)


@pytest.mark.parametrize(
    "line", ["Anne: hello", "Expect ticket is: shut", "Setting slack_api_url: x", "  Ann: hello"]
)
def test_a_line_that_is_not_understood_is_an_error(tmp_path, line):
    (tmp_path / "bad.txt").write_text(f"# Title\n{line}\n")
    with pytest.raises(ScriptError, match=r"bad\.txt:2"):
        read(tmp_path / "bad.txt")


async def test_an_expectation_fails_when_it_is_not_met(stage, tmp_path):
    unmet = [
        "Expect silence",
        "Expect only a reaction",
        "Expect reply says: toaster",
        "Expect reply lacks: toaster | {ticket 1}",
        "Expect buttons: Still broken",
        "Expect owner told: toaster",
        "Expect supervisors told: hinge",
        "Expect card lacks: hinge",
        "Expect 2 tickets",
        "Expect ticket is: open, escalated",
        "Expect ticket is: not open",
        "Expect ticket 2 is: open",
        "Expect stored nowhere: hinge has snapped",
        "Ann clicks: Still broken",
    ]
    path = tmp_path / "unmet.txt"
    path.write_text("\n".join(["# Title", "Ann: My laptop hinge has snapped.", *unmet]))
    report, *steps = read(path)[0].steps
    await stage.play(report)
    for step in steps:
        with pytest.raises(StepError):
            await stage.play(step)
