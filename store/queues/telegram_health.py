"""Whether messages can get out to Telegram, as the gateway last reported it."""

from datetime import datetime, timedelta

from store.connection import Store
from store.layout import PREFIX

REPORT_KEY = PREFIX + "telegram:health"
REPORT_LASTS_SECONDS = 45  # by Redis's clock, so a gateway that is dead or stuck stops vouching by itself
HICCUP = timedelta(seconds=15)


async def report(store: Store, failing_since: datetime | None) -> None:
    """Notes that Telegram has answered lately. `failing_since` is the start of the oldest trouble that still lasts."""
    await store.one("SET", REPORT_KEY, failing_since.isoformat() if failing_since else "", "EX", REPORT_LASTS_SECONDS)


async def can_deliver(store: Store, now: datetime) -> bool:
    """True while a gateway has lately had Telegram's own answer, and nothing has failed for longer than a hiccup."""
    failing_since = await store.one("GET", REPORT_KEY)
    if failing_since is None:
        return False
    return not failing_since or abs(now - datetime.fromisoformat(failing_since)) < HICCUP
