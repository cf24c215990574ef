"""Finding the id of a person, a user group or a channel from the name that an operator types."""

from collections import defaultdict
from contextlib import suppress
from difflib import get_close_matches

from slack_sdk.errors import SlackApiError

from bot.commands.onboarding.lookups import joined_channels
from bot.slack.client import SlackClient, audience_of, is_active_person
from kb.errors import UserError


class Names:
    def __init__(self) -> None:
        self._labels: dict[str, str] = {}
        self._ids: defaultdict[str, set[str]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._labels)

    def __str__(self) -> str:
        return ", ".join(sorted(self._labels.values()))

    def add(self, id_: str, label: str, *aliases: str | None) -> None:
        self._labels[id_] = label
        for name in filter(None, (id_, label, *aliases)):
            self._ids[_key(name)].add(id_)

    def find(self, name: str) -> str:
        """Only a whole name counts: a guess could make the wrong person a supervisor."""
        ids = self._ids.get(_key(name), set())
        if len(ids) == 1:
            return next(iter(ids))
        if ids:
            raise UserError(f"Several are called {name.strip()}: {self._list(ids)}. Give the id.")
        near = [key for key in self._ids if key.startswith(_key(name))][:3]
        near += get_close_matches(_key(name), self._ids)
        hint = self._list({id_ for key in near for id_ in self._ids[key]})
        raise UserError(
            f"{name.strip()} was not found. " + (f"Try {hint}." if hint else "Try again.")
        )

    def _list(self, ids: set[str]) -> str:
        return ", ".join(sorted(f"{self._labels[id_]} ({id_})" for id_ in ids))


async def people_and_groups(client: SlackClient) -> Names:
    names = Names()
    for user in filter(is_active_person, await client.listed("users.list", "members")):
        profile = user.get("profile", {})
        aliases = (user.get("real_name"), profile.get("display_name"), profile.get("email"))
        names.add(user["id"], f"@{user['name']}", *aliases)
    with suppress(SlackApiError):  # a free plan has no user groups
        for group in (await client.usergroups_list())["usergroups"]:
            names.add(group["id"], f"@{group['handle']}", group.get("name"))
    return names


async def staff_channels(client: SlackClient) -> Names:
    names = Names()
    for channel in await joined_channels(client):
        if audience_of(channel) == "private":
            names.add(channel["id"], f"#{channel['name']}")
    return names


def _key(name: str) -> str:
    return name.strip().lstrip("@#").casefold()
