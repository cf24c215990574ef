"""People's words as mrkdwn that stays words: it pings nobody and hides no link."""

import re
from collections.abc import Sequence
from datetime import datetime

from kb.cases.customers import writes_by_email
from kb.cases.entries import Entry
from kb.text import excerpt

# Slack reads a bare @here as a mention in some places. A word joiner, unseen, stops that.
_BROADCAST = re.compile(r"@(?=here|channel|everyone)", re.IGNORECASE)
_URL = re.compile(r"https?://(?:(?!&[lg]t;)[^\s<>|])*[\w/=]")
_UNFINISHED = re.compile(r"&[a-z]{0,3}$|<[^>]*$")


def escape(words: str) -> str:
    escaped = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _BROADCAST.sub("@\N{WORD JOINER}", escaped)


def with_links(escaped: str) -> str:
    """Makes bare addresses clickable, each shown as itself."""
    return _URL.sub(r"<\g<0>>", escaped)


def fit(mrkdwn: str, limit: int) -> str:
    """Cut to a limit, counted in UTF-16 units, and never inside an entity or a mention."""
    units = mrkdwn.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return mrkdwn
    return _UNFINISHED.sub("", units[: 2 * (limit - 1)].decode("utf-16-le", "ignore")) + "…"


def snippet(words: str, limit: int = 300) -> str:
    """One escaped line."""
    return fit(escape(excerpt(words, limit)), limit)


def quote(words: str, limit: int = 1200) -> str:
    return f"> {snippet(words, limit)}"


def quote_for_staff(entry: Entry, limit: int = 1200) -> str:
    """The words as they were written, and under them a model's English."""
    if not entry.translation:
        return quote(entry.text, limit)
    return f"{quote(entry.text, limit)}\n_Model-translated:_ {snippet(entry.translation, limit)}"


def mention(*user_ids: str) -> str:
    return " ".join(escape(each) if writes_by_email(each) else f"<@{each}>" for each in user_ids)


def addressed(user_ids: Sequence[str], text: str) -> str:
    """Begins with a mention of each, so that Slack notifies them."""
    return f"{mention(*user_ids)} {text}".lstrip()


def link(url: str, label: str) -> str:
    return f"<{escape(url).replace('|', '%7C')}|{escape(label)}>"


def when(moment: datetime) -> str:
    """Slack shows it in each reader's own time zone."""
    fallback = f"{moment.day} {moment:%b %Y %H:%M %Z}"
    return f"<!date^{int(moment.timestamp())}^{{date_short}} {{time}}|{fallback}>"


def label(name: str) -> str:
    """A stored name for reading: "audio_camera" gives "Audio camera"."""
    return name.replace("_", " ").capitalize()
