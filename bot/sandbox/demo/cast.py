"""The people and channels that the demo begins with."""

from dataclasses import dataclass

from bot.sandbox.model import Channel
from bot.sandbox.people import Person
from bot.sandbox.slack import LocalSlack


@dataclass(frozen=True)
class Cast:
    colleagues: list[Person]
    outsiders: list[Person]
    technicians: list[Person]
    supervisor: Person
    help_channel: Channel
    staff_channel: Channel

    @property
    def roles(self) -> dict[Person, str]:
        return {
            **dict.fromkeys(self.colleagues, "Customer"),
            **dict.fromkeys(self.outsiders, "Outside customer"),
            **dict.fromkeys(self.technicians, "Technician"),
            self.supervisor: "Supervisor",
        }


def populate(slack: LocalSlack) -> Cast:
    colleagues = [slack.add_user(name) for name in ("Maya Chen", "Omar Haddad", "Lucy Brandt")]
    outsiders = [slack.add_user(name, external=True) for name in ("Priya Nair", "Jonas Weber")]
    technicians = [slack.add_user(name) for name in ("Tom Okafor", "Ines Duarte")]
    supervisor = slack.add_user("Sam Rivera")
    staff = [*technicians, supervisor]

    help_channel = slack.add_channel("help", *colleagues, *staff)
    slack.add_channel("harbour-dental", *outsiders, *staff, private=True, shared=True)
    slack.add_channel("warehouse", *colleagues, *staff, with_bot=False)
    staff_channel = slack.add_channel("support-staff", *staff, private=True)
    return Cast(colleagues, outsiders, technicians, supervisor, help_channel, staff_channel)
