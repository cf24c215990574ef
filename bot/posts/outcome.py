"""What rendering a post can come to."""

from enum import Enum, auto

from bot.views.blocks import Message


class Unsaid(Enum):
    """It is not posted. If it has been already, it is blanked or deleted."""

    BLANK = auto()
    DELETE = auto()


Rendered = Message | Unsaid
