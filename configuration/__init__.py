"""Validated settings. Importing this package reads nothing: `load_settings` does."""

from configuration.loading import (
    FIELD_OF,
    given_values,
    load_settings,
    machine_zone,
    read_settings_file,
    settings_from,
    variable_name,
)
from configuration.settings import ALWAYS_THINKS, MIN_SECRET_LENGTH, OLLAMA_PORT, OPENAI_URL, TURN_SEARCH_ON, Settings
from textfiles.env_file import SettingsError

__all__ = [
    "ALWAYS_THINKS",
    "FIELD_OF",
    "MIN_SECRET_LENGTH",
    "OLLAMA_PORT",
    "OPENAI_URL",
    "TURN_SEARCH_ON",
    "Settings",
    "SettingsError",
    "given_values",
    "load_settings",
    "machine_zone",
    "read_settings_file",
    "settings_from",
    "variable_name",
]
