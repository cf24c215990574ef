"""The Slack app's manifest: just the scopes, events and features that the bot uses."""

from typing import Any

SCOPES = (
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "files:read",
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "im:write",
    "reactions:write",
    "usergroups:read",
    "users:read",
    "users:read.email",
)
# An app made from an earlier manifest lacks these, and works without them.
OPTIONAL_SCOPES = ("reactions:write",)
OPTIONAL_EVENTS = ("app_uninstalled", "channel_id_changed", "tokens_revoked", "user_change")

EVENTS = (
    "app_home_opened",
    "app_uninstalled",
    "channel_id_changed",
    "channel_shared",
    "channel_unshared",
    "member_joined_channel",
    "message.channels",
    "message.groups",
    "message.im",
    "subteam_members_changed",
    "tokens_revoked",
    "user_change",
)

HELP_COMMAND = "/tellonce"
SHORTCUTS = {"Make this a case": "make_case", "Retract this reply": "retract_reply"}
_SHORTCUT_HINTS = {
    "make_case": "Have support take up this message",
    "retract_reply": "Delete a reply that Tellonce should not have sent",
}


def manifest(history_command: str, request_url: str | None = None) -> dict[str, Any]:
    """The manifest for signed HTTP to `request_url`, or for Socket Mode without one."""
    return {
        "display_information": {
            "name": "Tellonce",
            "description": "Support that remembers, so that nobody tells their story twice.",
            "background_color": "#16303a",
        },
        "features": _features(history_command, request_url),
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": _settings(request_url),
    }


def _features(history_command: str, request_url: str | None) -> dict[str, Any]:
    history: dict[str, Any] = {
        "command": history_command,
        "description": "See your support history, privately",
        "usage_hint": "[words to search for]",
        "should_escape": True,
    }
    guide = {"command": HELP_COMMAND, "description": "See what you can do", "usage_hint": "help"}
    commands = [history] if history_command == HELP_COMMAND else [history, guide]
    return {
        "app_home": {
            "home_tab_enabled": True,
            "messages_tab_enabled": True,
            "messages_tab_read_only_enabled": False,
        },
        "bot_user": {"display_name": "Tellonce", "always_online": True},
        "shortcuts": [
            {
                "name": name,
                "type": "message",
                "callback_id": callback_id,
                "description": _SHORTCUT_HINTS[callback_id],
            }
            for name, callback_id in SHORTCUTS.items()
        ],
        "slash_commands": [
            each | ({"url": request_url} if request_url else {}) for each in commands
        ],
    }


def _settings(request_url: str | None) -> dict[str, Any]:
    address = {"request_url": request_url} if request_url else {}
    return {
        "event_subscriptions": {**address, "bot_events": list(EVENTS)},
        "interactivity": {"is_enabled": True, **address},
        "org_deploy_enabled": False,
        "socket_mode_enabled": request_url is None,
        # Rotation cannot be turned off again, and a fixed token would expire in 12 hours.
        "token_rotation_enabled": False,
    }
