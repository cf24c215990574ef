"""What to do about each of Slack's error codes when a post fails."""

from enum import StrEnum, auto
from fnmatch import fnmatch


class Handling(StrEnum):
    WAIT = auto()  # Slack did nothing, and will take it later
    LOOK = auto()  # Slack may have done it
    SIMPLIFY = auto()
    GIVE_UP = auto()  # it can never go to this place
    PARK = auto()  # it will not go until Slack relents or an operator acts
    UNKNOWN = auto()


_TOKEN_REFUSALS = """
    invalid_auth not_authed token_revoked token_expired account_inactive accesslimited
"""
_CODES = {
    Handling.WAIT: """
        ratelimited service_unavailable request_timeout team_added_to_org org_login_required
        external_channel_migrating update_failed
    """,
    Handling.LOOK: "no_answer internal_error fatal_error",
    Handling.SIMPLIFY: """
        invalid_blocks invalid_blocks_format msg_blocks_too_long msg_too_long no_text
        invalid_arguments markdown_text_conflict metadata_too_large invalid_metadata_*
        block_mismatch slack_connect_*_blocked
    """,
    Handling.GIVE_UP: """
        channel_not_found not_in_channel is_archived is_inactive restricted_action*
        cannot_reply_to_message message_not_found thread_not_found cant_update_message
        cant_delete_message edit_window_closed user_not_in_channel messages_tab_disabled
        user_not_found user_disabled user_not_visible cannot_dm_bot
    """,
    Handling.PARK: f"""
        {_TOKEN_REFUSALS} missing_scope not_allowed_token_type no_permission
        team_access_not_granted ekm_access_denied message_limit_exceeded
    """,
}


def handling_of(code: str) -> Handling:
    fitting = (
        handling
        for handling, patterns in _CODES.items()
        if any(fnmatch(code, pattern) for pattern in patterns.split())
    )
    return next(fitting, Handling.UNKNOWN)


def may_have_acted(code: str) -> bool:
    return handling_of(code) in (Handling.LOOK, Handling.UNKNOWN)


def will_pass(code: str) -> bool:
    return handling_of(code) in (Handling.WAIT, Handling.LOOK)


def refuses_token(code: str) -> bool:
    """As opposed to one call: every other would be refused too."""
    return code in _TOKEN_REFUSALS.split()
