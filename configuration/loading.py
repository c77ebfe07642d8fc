"""Reading the settings from the environment, `.env` and the file that setup saved."""

import os
from pathlib import Path

from pydantic import ValidationError
from tzlocal import get_localzone_name

from configuration.settings import Settings
from textfiles.env_file import SettingsError, read_env_file

# Settings of an outside service keep that service's customary name; the rest start with KEEPWORD_.
SERVICES = ("telegram", "openai", "redis", "tavily", "searxng", "open_meteo", "openweathermap", "calcom", "caldav")


def variable_name(field: str) -> str:
    """The environment variable that sets a field of `Settings`."""
    return field.upper() if field.startswith(SERVICES) else f"KEEPWORD_{field.upper()}"


FIELD_OF = {variable_name(field): field for field in Settings.model_fields}


def load_settings(*, from_folder: bool = True) -> Settings:
    """Read the environment, then ./.env, then the file that setup saved. The first value that is not empty wins."""
    given = given_values(from_folder=from_folder)
    saved = read_settings_file(settings_from(given).saved_file)
    if "OPENAI_BASE_URL" in saved and "OPENAI_BASE_URL" not in given:
        # Many shells export an OpenAI key for other programs. It must not go to the provider chosen in setup.
        given.pop("OPENAI_API_KEY", None)
    settings = settings_from(saved | given)
    for field, needed in (
        ("api_port", "api_token"),
        ("webhook_url", "api_port"),
        ("public_url", "api_port"),
        ("fallback_base_url", "fallback_model"),
    ):
        is_for_the_app = needed == "api_token" and settings.public_url  # which needs no token
        if getattr(settings, field) and not getattr(settings, needed) and not is_for_the_app:
            raise SettingsError(f"{variable_name(needed)} must be set, because {variable_name(field)} is.")
    return settings


def given_values(*, from_folder: bool = True) -> dict[str, str]:
    """What the environment and ./.env (or KEEPWORD_ENV_FILE) say, by variable name."""
    # Docker's --env-file and systemd pass quotes and carriage returns through.
    environment = {name: _unquote(os.environ.get(name, "").strip()) for name in FIELD_OF}
    chosen = os.environ.get("KEEPWORD_ENV_FILE")
    if chosen and not Path(chosen).is_file():
        raise SettingsError(f"KEEPWORD_ENV_FILE names {chosen}, which is not a file.")
    in_file = read_settings_file(Path(chosen or ".env")) if chosen or from_folder else {}
    return in_file | {name: value for name, value in environment.items() if value}


def settings_from(values: dict[str, str]) -> Settings:
    """Validate values that are keyed by variable name."""
    try:
        return Settings.model_validate({FIELD_OF[name]: value for name, value in values.items()})
    except ValidationError as error:
        problem = error.errors()[0]
        complaint = (
            problem["msg"].removeprefix("Value error, ").replace("Input should", "must").partition(", unable")[0]
        )
        raise SettingsError(f"{variable_name(str(problem['loc'][0]))} {complaint}.") from None


def machine_zone() -> str | None:
    """The name of this machine's time zone, for commands that run where their user sits."""
    try:
        return get_localzone_name()
    except (LookupError, ValueError):
        return None


def read_settings_file(path: Path) -> dict[str, str]:
    return read_env_file(path, FIELD_OF)


def _unquote(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value
