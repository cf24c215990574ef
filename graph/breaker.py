"""A circuit breaker, so that an outage costs one timeout and not one for every turn."""

from time import monotonic


class Breaker:
    def __init__(self, rest_seconds: float) -> None:
        self._rest_seconds = rest_seconds
        self._next_trial: float | None = None

    @property
    def up(self) -> bool:
        return self._next_trial is None

    def allows(self) -> bool:
        """Whether to call now. While the service is down, one caller after each rest may try."""
        if self._next_trial is None:
            return True
        if monotonic() < self._next_trial:
            return False
        self.failed()
        return True

    def failed(self) -> None:
        self._next_trial = monotonic() + self._rest_seconds

    def succeeded(self) -> None:
        self._next_trial = None
