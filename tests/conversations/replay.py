"""Plays conversations on recorded answers: python -m tests.conversations.replay FOLDER FILE..."""

import hashlib
import json
import sys
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from bot.sandbox.clock import Clock
from tests.conversations import play
from tests.conversations.stage import Stage
from tests.support.endpoint import EndpointStandIn

START = datetime(2027, 1, 11, 10, tzinfo=UTC)
STEP = timedelta(seconds=1)


class StoppedClock(Clock):
    """It moves only when it is told to."""

    def __init__(self):
        super().__init__()
        self._now = START

    def now(self):
        return self._now

    def advance(self, by):
        self._now += by


class Recording(EndpointStandIn):
    """Answers from FOLDER/answers/HASH.json, or else writes FOLDER/requests/HASH.json."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.unanswered = []

    def answer(self, call):
        request = {"system": call.system, "data": call.data, "schema": call.schema}
        text = json.dumps(request, ensure_ascii=False, indent=1)
        name = f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json"
        asked, recorded = self.folder / "requests" / name, self.folder / "answers" / name
        if recorded.exists():
            asked.unlink(missing_ok=True)
            return json.loads(recorded.read_text("utf-8"))
        for folder in (asked.parent, recorded.parent):
            folder.mkdir(parents=True, exist_ok=True)
        asked.write_text(text, "utf-8")
        self.unanswered.append(name)
        return super().answer(call)


class ReplayStage(Stage):
    """It stops at a request with no answer, since every later one depends on that answer."""

    def __init__(self, shop, recording):
        shop.slack.clock = StoppedClock()
        super().__init__(shop)
        self.settings |= recording.settings
        self.recording, self.asked_before = recording, len(recording.unanswered)

    @property
    def unanswered(self):
        return self.recording.unanswered[self.asked_before :]

    async def play(self, step):
        if self.unanswered:
            return
        self.slack.clock.advance(STEP)
        await super().play(step)
        if self.shop.service:
            await self.shop.settled(memory=True)
        for name in self.unanswered:
            self.note(
                f"!! Stopped: the local engine answered, and requests/{name} awaits an answer"
            )


def main(folder, *paths):
    with Recording(Path(folder).resolve()) as recording:
        play.main(paths, partial(ReplayStage, recording=recording))
    sys.stdout.write(f"Requests that await an answer: {len(set(recording.unanswered))}\n")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[2:] else sys.exit(__doc__)
