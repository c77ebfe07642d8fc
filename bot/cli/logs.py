"""Logging to standard error, with every secret hidden."""

import logging
import sys
from collections.abc import Callable

from configuration import Settings

HIDDEN = "[hidden]"
# These log every request or tick, and at DEBUG the text of people's messages.
CHATTY_LIBRARIES = ("apscheduler", "docket", "httpcore", "httpcore2", "httpx", "httpx2", "openai", "telegram")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries' records are covered."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = secrets

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))


def start_logging(settings: Settings, level: str) -> Callable[[str], str]:
    """Log at `level`, unless the settings ask for DEBUG. Returns the function that hides secrets in a text."""
    formatter = RedactingFormatter(settings.secrets())
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level="DEBUG" if settings.log_level == "DEBUG" else level, handlers=[handler], force=True)
    for library in CHATTY_LIBRARIES:
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.root.level))
    sys.excepthook = lambda *failure: logging.critical("Keepword stopped on an unexpected error", exc_info=failure)
    return formatter.redact
