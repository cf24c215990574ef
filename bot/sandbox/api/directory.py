"""The methods that look up the app itself, people, user groups and files."""

from bot.sandbox.api.arguments import Arguments, Method
from bot.sandbox.errors import SlackError
from bot.sandbox.model import TEAM, User
from bot.slack.inbound import Json


def auth_test(args: Arguments) -> Json:
    bot = args.workspace.bot
    return {
        "url": f"{args.workspace.url}/",
        "team": "Local Slack",
        "team_id": TEAM,
        "user": bot.handle,
        "user_id": bot.id,
        "bot_id": bot.bot_id,
        "is_enterprise_install": False,
    }


def open_connection(args: Arguments) -> Json:
    address = args.workspace.url.replace("http", "ws", 1)
    return {"url": f"{address}/link?ticket={args.workspace.delivery.sockets.issue_ticket()}"}


def user_info(args: Arguments) -> Json:
    args.need("users:read")
    return {"user": _describe(args, args.user("user"))}


def list_users(args: Arguments) -> Json:
    args.need("users:read")
    ours = [each for each in args.workspace.users.values() if not each.external]
    return args.page("members", ours, lambda each: _describe(args, each))


def list_groups(args: Arguments) -> Json:
    args.need("usergroups:read")
    return {
        "usergroups": [
            {"id": group.id, "team_id": TEAM, "handle": group.handle, "name": group.handle}
            | ({"users": group.members} if args.flag("include_users") else {})
            for group in args.workspace.groups.values()
        ]
    }


def group_members(args: Arguments) -> Json:
    args.need("usergroups:read")
    if group := args.workspace.groups.get(args.required("usergroup")):
        return {"users": group.members}
    raise SlackError("no_such_subteam")


def file_info(args: Arguments) -> Json:
    args.need("files:read")
    file = args.workspace.files.get(args.required("file"))
    if file is None:
        raise SlackError("file_not_found")
    if not file.upload.readable:
        raise SlackError("access_denied")
    return {"file": file.describe()}


def _describe(args: Arguments, user: User) -> Json:
    return user.describe(with_email="users:read.email" in args.workspace.scopes)


METHODS: dict[str, Method] = {
    "auth.test": auth_test,
    "apps.connections.open": open_connection,
    "users.info": user_info,
    "users.list": list_users,
    "usergroups.list": list_groups,
    "usergroups.users.list": group_members,
    "files.info": file_info,
}
