"""The chat.* and reactions.* methods, and answers through a response URL."""

import re

import emoji

from bot.sandbox import limits
from bot.sandbox.api.arguments import Arguments, Method
from bot.sandbox.controls import with_ids
from bot.sandbox.errors import SlackError
from bot.sandbox.grants import Responder
from bot.sandbox.model import Channel, Message
from bot.slack.inbound import Json


def post_message(args: Arguments) -> Json:
    workspace, channel, content = args.workspace, _destination(args), _content(args)
    parent = channel.by_ts.get(args.text("thread_ts"))
    if parent and parent.subtype == "channel_join":
        raise SlackError("cannot_reply_to_message")
    message = workspace.post(
        channel,
        workspace.bot,
        thread_ts=parent.ts if parent else None,
        subtype="thread_broadcast" if parent and args.flag("reply_broadcast") else None,
        metadata=_metadata(args),
        **content,
    )
    answer: Json = {"channel": channel.id, "ts": message.ts, "message": message.describe()}
    if args.values.get("metadata") and not message.metadata:
        answer["warning"] = "invalid_metadata_format"
    return answer


def post_ephemeral(args: Arguments) -> Json:
    channel = _destination(args)
    user = channel.members.get(args.required("user"))
    if user is None:
        raise SlackError("user_not_in_channel")
    thread_ts = args.text("thread_ts") or None
    message = args.workspace.whisper(channel, user, thread_ts=thread_ts, **_content(args))
    return {"message_ts": message.ts}


def update(args: Arguments) -> Json:
    message = _own_message(args, "cant_update_message")
    content = _content(args, update=True)
    args.workspace.change(message, metadata=_metadata(args) or message.metadata, **content)
    return {
        "channel": message.channel.id,
        "ts": message.ts,
        "text": message.text,
        "message": message.describe(),
    }


def delete(args: Arguments) -> Json:
    message = _own_message(args, "cant_delete_message")
    args.workspace.remove(message)
    return {"channel": message.channel.id, "ts": message.ts}


def add_reaction(args: Arguments) -> Json:
    args.need("reactions:write")
    message, name = _message(args, "timestamp"), args.required("name")
    if message.deleted:
        raise SlackError("message_not_found")
    if message.channel.archived:
        raise SlackError("is_archived")
    if not emoji.is_emoji(emoji.emojize(f":{name}:", language="alias")):
        raise SlackError("invalid_name")
    if name in message.reactions:
        raise SlackError("already_reacted")
    message.reactions.append(name)
    return {}


def remove_reaction(args: Arguments) -> Json:
    args.need("reactions:write")
    message, name = _message(args, "timestamp"), args.required("name")
    if name not in message.reactions:
        raise SlackError("no_reaction")
    message.reactions.remove(name)
    return {}


def get_permalink(args: Arguments) -> Json:
    message = _message(args, "message_ts")
    return {"channel": message.channel.id, "permalink": args.workspace.permalink(message)}


def respond(args: Arguments, responder: Responder) -> Json:
    """Answer a click or a command. Unless told otherwise, this replaces the clicked message."""
    workspace, source = args.workspace, responder.source
    if source and args.flag("delete_original"):
        if source in (responder.user.ephemerals if source.only_for else [_live(source)]):
            workspace.remove(source)
        return {}
    content = _content(args)
    if source and ("replace_original" not in args.values or args.flag("replace_original")):
        workspace.change(source, **content)
        return {}
    thread_ts = args.text("thread_ts") or None
    if args.text("response_type") == "in_channel":
        workspace.post(responder.channel, workspace.bot, thread_ts=thread_ts, **content)
    else:
        workspace.whisper(responder.channel, responder.user, thread_ts=thread_ts, **content)
    return {}


def _live(message: Message) -> Message | None:
    return message.channel.by_ts.get(message.ts)


def _destination(args: Arguments) -> Channel:
    args.need("chat:write")
    if user := args.workspace.users.get(args.required("channel")):
        return args.workspace.dm(user)
    channel = args.joined_channel()
    if channel.archived:
        raise SlackError("is_archived")
    return channel


def _content(args: Arguments, update: bool = False) -> Json:
    text, blocks = args.text("text"), args.structure("blocks", "invalid_blocks_format")
    limits.check_message(text, blocks, update=update)
    return {
        "text": text[: limits.POSTED_TEXT],
        "blocks": with_ids(blocks),
        "link_names": args.flag("link_names") or args.text("parse") == "full",
    }


def _metadata(args: Arguments) -> Json | None:
    """The call's metadata. Slack drops it, with only a warning, if its type is badly named."""
    match args.structure("metadata", "invalid_metadata_format"):
        case None:
            return None
        case {"event_type": str(name), "event_payload": dict()} as metadata:
            return dict(metadata) if re.fullmatch(r"[A-Za-z0-9_-]+", name) else None
    raise SlackError("invalid_metadata_schema")


def _message(args: Arguments, name: str) -> Message:
    if message := args.channel().by_ts.get(args.required(name)):
        return message
    raise SlackError("message_not_found")


def _own_message(args: Arguments, error: str) -> Message:
    args.need("chat:write")
    message = _message(args, "ts")
    if message.author is not args.workspace.bot:
        raise SlackError(error)
    return message


METHODS: dict[str, Method] = {
    "chat.postMessage": post_message,
    "chat.postEphemeral": post_ephemeral,
    "chat.update": update,
    "chat.delete": delete,
    "chat.getPermalink": get_permalink,
    "reactions.add": add_reaction,
    "reactions.remove": remove_reaction,
}
