"""Every setting, read from the environment or from `.env` in the working folder."""

import json
import re
from datetime import date, time
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from platformdirs import PlatformDirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    StringConstraints,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kb.errors import UserError

# Root's own home is closed to the unprivileged user that PostgreSQL runs as.
FOLDERS = PlatformDirs("tellonce", use_site_for_root=True)

# Slack refuses a whole manifest that claims one of its own commands.
_RESERVED_COMMANDS = (
    "away collapse dnd expand feed join leave me msg mute open pro remind search shortcuts shrug "
    "status topic who"
)


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _from_json(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value


def _command_name(value: str) -> str:
    name = value.removeprefix("/").lower()
    if not re.fullmatch(r"[a-z0-9_-]{1,31}", name):
        raise ValueError("a command's name is 1 to 31 letters, digits, '-' or '_'")
    if name in _RESERVED_COMMANDS.split():
        raise ValueError(f"Slack keeps /{name} for itself")
    return f"/{name}"


def _person_or_group(value: str) -> str:
    if not re.fullmatch(r"[UWS][A-Z0-9_]+", value):
        raise ValueError(f"{value!r} is no Slack user id (U…, W…) or user-group id (S…)")
    return value


CommaSeparated = BeforeValidator(_split)
People = Annotated[list[Annotated[str, AfterValidator(_person_or_group)]], NoDecode, CommaSeparated]
Weekday = Annotated[
    Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"], BeforeValidator(str.lower)
]
Url = Annotated[str, StringConstraints(pattern=r"^https?://\S+$")]
Folder = Annotated[Path, AfterValidator(Path.expanduser)]
Hours = Annotated[float, Field(gt=0, le=8760)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TELLONCE_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        frozen=True,
    )

    slack_bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    slack_signing_secret: SecretStr | None = Field(
        default=None, validation_alias="SLACK_SIGNING_SECRET"
    )
    slack_app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_api_url: Url = Field(default="https://slack.com/api/", validation_alias="SLACK_API_URL")
    port: int = Field(default=3000, ge=0, le=65535, validation_alias="PORT")
    host: str = "0.0.0.0"
    api_token: SecretStr | None = None
    history_command: Annotated[str, AfterValidator(_command_name)] = "/history"

    google_api_key: SecretStr | None = Field(default=None, validation_alias="GOOGLE_API_KEY")
    gemini_base_url: Url | None = Field(default=None, validation_alias="GEMINI_BASE_URL")
    model: str = "gemini-3.5-flash-lite"
    model_url: Url | None = None
    model_key: SecretStr | None = None
    # A reply is due in 15 s, and a failing Hindsight may take 3 of them.
    model_seconds: float = Field(default=9, gt=0, le=600)
    model_daily_calls: int | None = Field(default=None, ge=1)

    database_url: SecretStr | None = Field(default=None, validation_alias="DATABASE_URL")
    hindsight_url: Url | None = Field(default=None, validation_alias="HINDSIGHT_URL")
    hindsight_api_key: SecretStr | None = Field(default=None, validation_alias="HINDSIGHT_API_KEY")
    home: Folder = Field(default_factory=lambda: FOLDERS.user_data_path)
    postgres_bin: Folder | None = None
    embedding_model_folder: Folder | None = None

    supervisors: People = []
    staff: People = []
    staff_channel: str | None = None

    webhook_url: Url | None = None
    webhook_secret: SecretStr | None = None
    jira_url: Url | None = None
    jira_email: str | None = None
    jira_token: SecretStr | None = None
    jira_project: Annotated[str, StringConstraints(pattern=r"^[A-Za-z]\w*$")] | None = None
    jira_send: Annotated[Literal["always", "button"], BeforeValidator(str.lower)] = "always"
    jira_issue_type: str | None = None
    jira_fields: Annotated[dict[str, Any], NoDecode, BeforeValidator(_from_json)] = {}
    jira_poll_seconds: float = Field(default=10, gt=0)

    burst_seconds: float = Field(default=120, ge=0)
    repeat_limit: int = Field(default=3, ge=1)
    flood_limit: int = Field(default=30, ge=1)
    draft_channels: Annotated[list[str], NoDecode, CommaSeparated] = []

    time_zone: ZoneInfo = ZoneInfo("UTC")
    business_days: Annotated[list[Weekday], NoDecode, CommaSeparated, Field(min_length=1)] = [
        "mon", "tue", "wed", "thu", "fri", "sat", "sun",
    ]  # fmt: skip
    # Open round the clock until told otherwise, so that no reply invents opening hours.
    opens_at: time = time(0)
    closes_at: time = time(0)
    holidays: Annotated[list[date], NoDecode, CommaSeparated] = []
    # Business hours to a first response, for urgent, high, normal and low.
    response_hours: Annotated[tuple[Hours, Hours, Hours, Hours], NoDecode, CommaSeparated] = (
        1, 4, 8, 24,
    )  # fmt: skip

    outbreak_customers: int = Field(default=4, ge=2)
    outbreak_hours: Hours = 48
    retention_days: int | None = Field(default=None, ge=1)

    concurrency: int = Field(default=24, ge=1)
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"

    @property
    def has_model(self) -> bool:
        return bool(self.model_url or self.google_api_key)

    @property
    def has_tracker(self) -> bool:
        return any((self.jira_url, self.jira_email, self.jira_token, self.jira_project))

    @property
    def endpoint_key(self) -> str:
        """Never empty: given no key, OpenAI's client sends whatever OPENAI_API_KEY holds."""
        return self.model_key.get_secret_value() if self.model_key else "none"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        variable = name if name.isupper() else f"TELLONCE_{name.upper()}"
        cause = first["msg"].removeprefix("Value error, ")
        raise UserError(
            f"{variable} is not valid: {cause}. Correct it in the environment or .env."
        ) from error
