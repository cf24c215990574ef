"""How the local Slack refuses."""


class SlackError(Exception):
    """Slack's refusal: one of its error codes, and what was wrong."""

    def __init__(self, code: str, *details: str) -> None:
        super().__init__(": ".join([code, *details]))
        self.code = code
        self.details = details
