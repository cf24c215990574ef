"""The payloads of clicks, dialogs, shortcuts and commands, and what their answers do."""

from bot.sandbox import limits
from bot.sandbox.api import chat
from bot.sandbox.api.arguments import Arguments
from bot.sandbox.controls import Choice, Control
from bot.sandbox.grants import Responder
from bot.sandbox.model import APP, TEAM, Channel, Message, User, View
from bot.sandbox.workspace import Workspace
from bot.slack.inbound import Json


async def operate(
    workspace: Workspace, user: User, surface: Message | View, control: Control, choice: Choice
) -> None:
    """Press a button or make a choice. The app hears of a field only if it asked to."""
    if control.kind == "button":
        action = {k: v for k, v in control.element.items() if k in ("type", "text", "value")}
    else:
        surface.enter(control, choice)
        action = control.report(surface.value(control))
    if control.is_field and not control.block.get("dispatch_action"):
        return
    block_id, action_id = control.key
    action |= {"block_id": block_id, "action_id": action_id, "action_ts": workspace.clock.stamp()}
    place = _place(workspace, user, surface)
    await _interact(workspace, user, {"type": "block_actions", "actions": [action], **place})


async def submit(workspace: Workspace, user: User, view: View) -> dict[str, str]:
    fields = view.fields
    objections = {label: each.objection(view.value(each)) for label, each in fields.items()}
    view.errors = {label: objection for label, objection in objections.items() if objection}
    if not view.errors:
        payload = {"type": "view_submission", "view": view.describe(), "response_urls": []}
        _follow(workspace, user, view, await _interact(workspace, user, payload))
    workspace.changes.announce()
    return view.errors


async def dismiss(workspace: Workspace, user: User, view: View) -> None:
    _close(workspace, user, [view])
    if view.definition.get("notify_on_close"):
        payload = {"type": "view_closed", "view": view.describe(), "is_cleared": False}
        await _interact(workspace, user, payload)


async def shortcut(workspace: Workspace, user: User, message: Message, callback_id: str) -> None:
    payload = {
        "type": "message_action",
        "callback_id": callback_id,
        "action_ts": workspace.clock.stamp(),
        "channel": {"id": message.channel.id, "name": message.channel.name},
        "message": message.describe(),
        "message_ts": message.ts,
        "response_url": _response_url(workspace, user, message.channel),
    }
    await _interact(workspace, user, payload)


async def command(workspace: Workspace, user: User, channel: Channel, line: str) -> None:
    name, _, text = line.partition(" ")
    payload = {
        "command": name,
        "text": text.strip(),
        "team_id": TEAM,
        "api_app_id": APP,
        "user_id": user.id,
        "user_name": user.handle,
        "channel_id": channel.id,
        "channel_name": "directmessage" if channel.dm_with else channel.name,
        "is_enterprise_install": "false",
        "response_url": _response_url(workspace, user, channel),
        "trigger_id": workspace.grants.issue_trigger(user),
    }
    if answer := await workspace.delivery.ask("slash_commands", payload):
        responder = Responder(user, channel, None, workspace.clock.now())
        chat.respond(Arguments(workspace, answer), responder)


async def _interact(workspace: Workspace, user: User, payload: Json) -> Json:
    common = {
        "api_app_id": APP,
        "team": {"id": TEAM, "domain": "local"},
        "user": {"id": user.id, "username": user.handle, "name": user.handle, "team_id": user.team},
        "is_enterprise_install": False,
        "trigger_id": workspace.grants.issue_trigger(user),
    }
    return await workspace.delivery.ask("interactive", common | payload)


def _place(workspace: Workspace, user: User, surface: Message | View) -> Json:
    if isinstance(surface, View):
        return {"container": {"type": "view", "view_id": surface.id}, "view": surface.describe()}
    channel = surface.channel
    container = {
        "type": "message",
        "message_ts": surface.ts,
        "channel_id": channel.id,
        "is_ephemeral": surface.only_for is not None,
    }
    return {
        "container": container | ({"thread_ts": surface.thread_ts} if surface.thread_ts else {}),
        "channel": {"id": channel.id, "name": channel.name},
        "state": surface.state(),
        "response_url": _response_url(workspace, user, channel, surface),
        # Slack does not keep ephemeral messages, so it cannot send one back.
        **({} if surface.only_for else {"message": surface.describe()}),
    }


def _response_url(
    workspace: Workspace, user: User, channel: Channel, source: Message | None = None
) -> str:
    live = channel.by_ts.get(source.ts, source) if source else None
    return f"{workspace.url}/respond/{workspace.grants.issue_responder(user, channel, live)}"


def _follow(workspace: Workspace, user: User, view: View, answer: Json) -> None:
    match answer.get("response_action"):
        case "errors":
            labels = {each.block["block_id"]: label for label, each in view.fields.items()}
            view.errors = {labels[block_id]: text for block_id, text in answer["errors"].items()}
        case "update":
            limits.check_view(answer.get("view"))
            view.show(answer["view"])
        case "push":
            limits.check_view(answer.get("view"))
            user.modals.append(workspace.new_view(answer["view"]))
        case "clear":
            _close(workspace, user, user.modals)
        case _:
            _close(workspace, user, [view])


def _close(workspace: Workspace, user: User, views: list[View]) -> None:
    for view in views:
        workspace.views.pop(view.id, None)
    user.modals = [each for each in user.modals if each not in views]
    workspace.changes.announce()
