"""Giving imported history to the workspace's people, without waiting for them to write.

Otherwise they would hear nothing when an imported ticket of theirs is closed.
"""

from dataclasses import dataclass

from bot.context import Bot
from bot.slack.client import if_slack_answers, is_active_person
from kb.cases import customers
from kb.privacy import erasures


@dataclass
class Matching:
    bot: Bot
    _unmatched: int = 0  # at the last look. Slack is asked again only when an import adds to them

    async def match_new(self) -> None:
        async with self.bot.db.connection() as conn:
            waiting = await customers.count_unclaimed(conn)
        if waiting <= self._unmatched:
            self._unmatched = waiting
            return
        async with if_slack_answers("people not listed", seconds=None):
            self._unmatched = waiting - await self._claim(await self._user_ids_by_email())

    async def _user_ids_by_email(self) -> dict[str, str]:
        members = await self.bot.slack.listed("users.list", "members", patient=True)
        return {
            email.lower(): each["id"]
            for each in members
            if is_active_person(each) and (email := each.get("profile", {}).get("email"))
        }

    async def _claim(self, user_ids: dict[str, str]) -> int:
        async with self.bot.db.connection() as conn:
            known = await customers.unclaimed_among(conn, list(user_ids))
            erased = await erasures.erased_at(conn, [user_ids[each] for each in known])
        matched = [each for each in known if user_ids[each] not in erased]
        for email in matched:
            async with self.bot.db.transaction() as conn:
                await customers.claim_history(conn, user_ids[email], email)
        return len(matched)
