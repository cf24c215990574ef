"""What one person can see of a stage, as the JSON that the page draws."""

from dataclasses import asdict

from emoji import emojize

from bot.sandbox.demo.stage import Stage
from bot.sandbox.model import Channel, Message, View
from bot.sandbox.people import Person
from bot.slack.inbound import Json
from bot.slack.manifest import SHORTCUTS
from kb.messaging import traces


async def screen(stage: Stage, person: Person, channel_id: str) -> Json:
    """With the messages of the channel asked for, or of the first that this person can see."""
    slack, roles = stage.slack, stage.cast.roles
    channels = [each for each in slack.channels.values() if person.can_see(each)]
    channels = [*(each for each in channels if not each.dm_with), person.dm]
    channel = next((each for each in channels if each.id == channel_id), channels[0])
    whispers = [each for each in person.ephemerals if each.channel is channel]
    messages = sorted([*channel.by_ts.values(), *whispers], key=lambda each: each.ts)
    is_staff = stage.service.bot.team.is_staff(person.id)
    asker = stage.cast.colleagues[0] if is_staff or person.external else person
    return {
        "now": slack.clock.now().isoformat(),
        "commands": stage.commands,
        "shortcuts": list(SHORTCUTS),
        "slack_url": slack.url,
        "me": person.id,
        "bot": slack.bot.id,
        "people": [
            {"id": each.id, "name": each.name, "role": role, "external": each.external}
            for each, role in roles.items()
        ],
        "channels": [_channel(stage, each, person) for each in channels],
        "channel": channel.id,
        "messages": [await drawn(stage, each, for_staff=is_staff) for each in messages],
        "place_to_ask": {"person": asker.id, "channel": stage.cast.help_channel.id},
        "modal": _view(person.modal),
        "home": _view(person.home),
    }


async def drawn(stage: Stage, message: Message, *, for_staff: bool = True) -> Json:
    """A message as it stands now. Staff also see what the bot recalled and did for a reply."""
    uploads = [stage.slack.files[each["id"]] for each in message.extra.get("files", [])]
    return {
        "id": message.ts,
        "thread": message.thread_ts,
        "author": message.author.id,
        "subtype": message.subtype,
        "text": message.text,
        "blocks": message.blocks,
        "state": message.state()["values"],
        "edited": "edited" in message.extra,
        "ephemeral": message.only_for is not None,
        "files": [each.describe() for each in uploads],
        "reactions": [emojize(f":{name}:", language="alias") for name in message.reactions],
        "trace": await _trace(stage, message) if for_staff else None,
    }


async def _trace(stage: Stage, message: Message) -> Json | None:
    if message.author is not stage.slack.bot or message.only_for:
        return None
    async with stage.service.db.connection() as conn:
        trace = await traces.for_post(conn, message.channel.id, message.ts)
    return asdict(trace) if trace else None


def _channel(stage: Stage, channel: Channel, person: Person) -> Json:
    return {
        "id": channel.id,
        "name": stage.slack.bot.name if channel.dm_with else channel.name,
        "dm": channel.dm_with is not None,
        "private": channel.private,
        "shared": channel.shared,
        "with_bot": stage.slack.bot.id in channel.members,
        "heard": sum(each.author is not person for each in channel.by_ts.values()),
    }


def _view(view: View | None) -> Json | None:
    if view is None:
        return None
    errors = {view.fields[label].block["block_id"]: text for label, text in view.errors.items()}
    return view.describe() | {"state": view.state()["values"], "errors": errors}
