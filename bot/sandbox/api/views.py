"""The views.* methods: modals and App Home."""

from bot.sandbox import limits
from bot.sandbox.api.arguments import Arguments, Method
from bot.sandbox.errors import SlackError
from bot.sandbox.model import View
from bot.slack.inbound import Json

_MOST_STACKED = 3


def open_modal(args: Arguments) -> Json:
    definition = _definition(args, "modal")
    user = args.workspace.grants.use_trigger(args.required("trigger_id"))
    user.modals[:] = [args.workspace.new_view(definition)]
    return {"view": user.modals[-1].describe()}


def push_modal(args: Arguments) -> Json:
    definition = _definition(args, "modal")
    user = args.workspace.grants.use_trigger(args.required("trigger_id"))
    if not user.modals:
        raise SlackError("not_found")
    if len(user.modals) >= _MOST_STACKED:
        raise SlackError("push_limit_reached")
    user.modals.append(args.workspace.new_view(definition))
    return {"view": user.modals[-1].describe()}


def update(args: Arguments) -> Json:
    view = args.workspace.views.get(args.required("view_id"))
    if view is None:
        raise SlackError("not_found")
    return _replace(args, view, _definition(args, view.definition["type"]))


def publish(args: Arguments) -> Json:
    user, definition = args.user("user_id"), _definition(args, "home")
    if user.home:
        return _replace(args, user.home, definition)
    user.home = args.workspace.new_view(definition)
    return {"view": user.home.describe()}


def _definition(args: Arguments, kind: str) -> Json:
    definition: Json = args.structure("view", "invalid_arguments")
    limits.check_view(definition)
    if definition["type"] != kind:
        raise SlackError("invalid_arguments", f"/view/type must be {kind}")
    return definition


def _replace(args: Arguments, view: View, definition: Json) -> Json:
    if args.text("hash") not in ("", view.hash):
        raise SlackError("hash_conflict")
    view.show(definition)
    return {"view": view.describe()}


METHODS: dict[str, Method] = {
    "views.open": open_modal,
    "views.push": push_modal,
    "views.update": update,
    "views.publish": publish,
}
