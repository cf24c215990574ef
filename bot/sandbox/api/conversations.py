"""The conversations.* methods, and users.conversations."""

from bisect import bisect_left, bisect_right
from decimal import Decimal, InvalidOperation

from bot.sandbox.api.arguments import Arguments, Method, continuation
from bot.sandbox.errors import SlackError
from bot.sandbox.model import Channel, Message
from bot.slack.inbound import Json

_KINDS = {"public_channel": "channel", "private_channel": "group", "im": "im", "mpim": "mpim"}


def history(args: Arguments) -> Json:
    """Top-level messages, newest first."""
    timeline = _readable_channel(args).timeline
    start, end = _window(args, timeline)
    if cursor := args.cursor():
        end = bisect_right(timeline, Decimal(cursor), key=_time)
    first = max(start, end - args.page_size())
    page = _page(args, timeline[first:end][::-1], timeline[first - 1] if first > start else None)
    return page | {"channel_actions_ts": None, "channel_actions_count": 0}


def replies(args: Arguments) -> Json:
    """A thread, oldest first. Its parent heads every page."""
    parent = _readable_channel(args).by_ts.get(args.required("ts"))
    if parent is None:
        raise SlackError("thread_not_found")
    thread = parent.replies
    start, end = _window(args, thread)
    if cursor := args.cursor():
        start = bisect_left(thread, Decimal(cursor), key=_time)
    last = min(end, start + args.page_size())
    return _page(args, [parent, *thread[start:last]], thread[last] if last < end else None)


def info(args: Arguments) -> Json:
    channel = args.channel()
    args.need_for(channel.kind, "read")
    return {"channel": channel.describe(args.workspace.bot)}


def members(args: Arguments) -> Json:
    channel = args.channel()
    args.need_for(channel.kind, "read")
    return args.page("members", list(channel.members), str)


def open_dm(args: Arguments) -> Json:
    args.need("im:write")
    user = args.user("users")
    if user.deactivated:
        raise SlackError("user_disabled")
    return {"channel": {"id": args.workspace.dm(user).id}}


def list_all(args: Arguments) -> Json:
    bot = args.workspace.bot
    return args.page("channels", _visible_channels(args), lambda each: each.describe(bot))


def list_joined(args: Arguments) -> Json:
    bot = args.workspace.bot
    user = args.user("user") if args.text("user") else bot
    joined = [each for each in _visible_channels(args) if user.id in each.members]
    return args.page("channels", joined, lambda each: each.describe(bot))


def _visible_channels(args: Arguments) -> list[Channel]:
    types = (args.text("types") or "public_channel").split(",")
    if not _KINDS.keys() >= set(types):
        raise SlackError("invalid_types")
    kinds = {_KINDS[each] for each in types}
    for kind in kinds:
        args.need_for(kind, "read")
    skip_archived = args.flag("exclude_archived")
    return [
        each
        for each in args.workspace.channels.values()
        if each.kind in kinds
        and (not each.private or args.workspace.bot.id in each.members)
        and not (each.archived and skip_archived)
    ]


def _readable_channel(args: Arguments) -> Channel:
    channel = args.joined_channel()
    args.need_for(channel.kind, "history")
    return channel


def _time(message: Message) -> Decimal:
    return Decimal(message.ts)


def _bound(args: Arguments, name: str) -> Decimal:
    try:
        return Decimal(args.text(name) or 0)
    except InvalidOperation:
        raise SlackError(f"invalid_ts_{name}") from None


def _window(args: Arguments, messages: list[Message]) -> tuple[int, int]:
    oldest, latest = _bound(args, "oldest"), _bound(args, "latest") or Decimal("Infinity")
    if args.flag("inclusive"):
        return bisect_left(messages, oldest, key=_time), bisect_right(messages, latest, key=_time)
    return bisect_right(messages, oldest, key=_time), bisect_left(messages, latest, key=_time)


def _page(args: Arguments, messages: list[Message], following: Message | None) -> Json:
    return {
        "messages": [each.describe(args.flag("include_all_metadata")) for each in messages],
        "has_more": following is not None,
        **continuation(following.ts if following else None),
    }


METHODS: dict[str, Method] = {
    "conversations.history": history,
    "conversations.replies": replies,
    "conversations.info": info,
    "conversations.members": members,
    "conversations.open": open_dm,
    "conversations.list": list_all,
    "users.conversations": list_joined,
}
