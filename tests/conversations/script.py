"""Reads a file of conversations. README.md describes the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from bot.settings import Settings

_WHO = r"(?P<who>Ann|Ben|Cat|Eve|Tom|Tia|Sue|Owner)"
_TICKET = r"(?: (?:of )?ticket (?P<ticket>[1-9]\d*))?"
_WORDS = r":\s*(?P<words>\S.*)"
_STATE = (
    r"(?:not )?(?:open|closed|escalated|low|normal|high|urgent"
    r"|fixed|no fault|declined|duplicate|not a case|withdrawn)"
)
_STATES = rf"{_STATE}(?:, {_STATE})*"

# Each is named after the method of `Stage` that plays it.
_LINES = {
    "setting": rf"Setting (?P<name>\w+){_WORDS}",
    "starter_articles": r"Starter articles",
    "article": r"Article: (?P<title>[^|]+)\|(?P<symptoms>[^|]+)\|(?P<fix>.+)",
    "say": rf"{_WHO}(?: in (?P<place>DM|#help|#partners))?{_WORDS}",
    "say_in_thread": rf"{_WHO} in thread(?: (?P<thread>[1-9]\d*))?{_WORDS}",
    "edit": rf"{_WHO} edits{_WORDS}",
    "click": rf"{_WHO} clicks{_WORDS}",
    "take": rf"{_WHO} takes{_TICKET}",
    "close": rf"{_WHO} closes{_TICKET}{_WORDS}",
    "set_stage": rf"{_WHO} sets stage{_TICKET}{_WORDS}",
    "quote": rf"{_WHO} quotes{_TICKET}: (?P<work>[^|]+)\|(?P<price>.+)",
    "wait": r"(?P<count>\d+) (?P<unit>minute|hour|day|week)s? pass(?:es)?",
    "tick": r"Scheduler runs",
    "expect_reply": r"Expect a reply",
    "expect_silence": r"Expect silence",
    "expect_reaction": r"Expect only a reaction",
    "expect_no_repeat": r"Expect no repeat",
    "expect_words": rf"Expect reply (?P<verb>says|lacks){_WORDS}",
    "expect_buttons": rf"Expect buttons{_WORDS}",
    "expect_no_buttons": r"Expect no buttons",
    "expect_owner_told": rf"Expect owner{_TICKET} told{_WORDS}",
    "expect_supervisors_told": rf"Expect supervisors told{_WORDS}",
    "expect_card": rf"Expect card{_TICKET} (?P<verb>says|lacks){_WORDS}",
    "expect_count": r"Expect (?P<count>\d+) tickets?",
    "expect_state": rf"Expect ticket(?: (?P<ticket>[1-9]\d*))? is: (?P<words>{_STATES})",
    "expect_unstored": rf"Expect stored nowhere{_WORDS}",
}

# How the desk behaves. Addresses, keys and folders are the runner's to give.
_SETTINGS = {name for name, each in Settings.model_fields.items() if not each.validation_alias}
_SETTINGS -= {"host", "home", "postgres_bin", "embedding_model_folder"}


class ScriptError(Exception):
    """A file that cannot be read as conversations."""


@dataclass
class Step:
    where: str
    line: str
    kind: str
    parts: dict

    @property
    def is_expectation(self):
        return self.kind.startswith("expect_")


@dataclass
class Conversation:
    title: str
    steps: list = field(default_factory=list)


def read(path):
    """The file's conversations. Steps above the first heading begin each of them."""
    common, conversations = [], []
    for where, line in _lines(Path(path)):
        if not line.startswith("# "):
            (conversations[-1].steps if conversations else common).append(_step(where, line))
        elif line[2:] in (each.title for each in conversations):
            raise ScriptError(f"{where}: this heading is used twice")
        else:
            conversations.append(Conversation(line[2:], list(common)))
    if not conversations:
        raise ScriptError(f"{path}: no conversation. Each begins with a line such as '# Title'")
    return conversations


def _lines(path):
    lines = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        text = line.strip()
        if not text or line.startswith("//"):
            continue
        if not line[0].isspace():
            lines.append([f"{path}:{number}", text])
        elif lines and ":" in lines[-1][1] and not lines[-1][1].startswith(("# ", "Expect")):
            lines[-1][1] += f"\n{text}"
        else:
            raise ScriptError(f"{path}:{number}: this line is indented, but continues no message")
    return lines


def _step(where, line):
    for kind, pattern in _LINES.items():
        if found := re.fullmatch(pattern, line, re.IGNORECASE | re.DOTALL):
            if kind == "setting" and found["name"] not in _SETTINGS:
                raise ScriptError(f"{where}: a script cannot set {found['name']!r}")
            parts = {name: text.strip() for name, text in found.groupdict().items() if text}
            return Step(where, line, kind, parts)
    raise ScriptError(f"{where}: not understood: {line!r}. See tests/conversations/README.md")
