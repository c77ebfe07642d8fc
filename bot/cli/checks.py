"""The checks behind `keepword doctor` and `keepword setup`. A finding that is not OK says how to mend it."""

import asyncio
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from typing import Literal

import httpx

from bot.cli.failures import how_to_get_redis
from bot.telegram.answers import telegram_answer
from bot.telegram.gateway import ANOTHER_BOTS_DATA
from configuration import Settings
from store import audit, damage, set_aside
from store.connection import Store
from store.errors import StoreError
from store.layout import FORMAT, FORMAT_KEY
from store.queues import bot_identity
from store.server.diagnosis import ServerFacts, inspect_server
from store.server.embedded import RedisNotInstalled, RedisUnavailable, redis_address

TELEGRAM_SECONDS = 15
OLDEST_REDIS = (6, 2)
LOW_DISK_MB = 200
MOST_RECORDS_LISTED = 20
IMPORT_NAMES = ("agents", "bot", "store", "when", "configuration", "memory_schemas")


@dataclass(frozen=True)
class CheckResult:
    level: Literal["ok", "note", "FAIL"]
    text: str


def check_token(settings: Settings) -> CheckResult:
    if settings.telegram_bot_token is None:
        return CheckResult(
            "FAIL", "TELEGRAM_BOT_TOKEN is not set. Run `keepword setup`; `keepword chat` works without it."
        )
    url = f"{settings.telegram_api_url}/bot{settings.telegram_bot_token.get_secret_value()}/getMe"
    try:
        response = httpx.post(url, timeout=TELEGRAM_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL):
        return CheckResult(
            "FAIL", "Cannot reach Telegram. Check the network, any proxy, and TELEGRAM_API_URL if it is set."
        )
    match telegram_answer("getMe", response.content):
        case {"ok": True, "result": {"username": username}}:
            return CheckResult("ok", f"The token belongs to @{username}.")
        case {"error_code": 401 | 404}:
            return CheckResult(
                "FAIL", "Telegram refused TELEGRAM_BOT_TOKEN. Send /token to @BotFather and copy all of it."
            )
        case {"error_code": code}:
            return CheckResult("FAIL", f"Telegram is busy or down ({code}). Try again in a minute.")
    return CheckResult(
        "FAIL",
        f"Something other than Telegram answered (HTTP {response.status_code}), so the token was not checked. "
        "Check any proxy, and TELEGRAM_API_URL if it is set.",
    )


def check_redis(settings: Settings) -> Iterator[CheckResult]:
    try:
        with redis_address(settings) as url:
            facts = inspect_server(url)
            records = asyncio.run(_check_records(url, settings))
    except RedisUnavailable as error:
        advice = f" {how_to_get_redis(settings)}" if isinstance(error, RedisNotInstalled) else ""
        yield CheckResult("FAIL", f"{error}{advice}")
        return
    if facts.version < OLDEST_REDIS:
        yield CheckResult("FAIL", f"{facts.name} is too old. Install {OLDEST_REDIS[0]}.{OLDEST_REDIS[1]} or later.")
    else:
        yield CheckResult("ok", f"{facts.name}, " + ("at REDIS_URL." if settings.redis_url else "private to Keepword."))
    yield _persistence(facts)
    yield from records
    if facts.eviction_policy not in (None, "noeviction"):
        yield CheckResult(
            "FAIL", "It deletes data when memory is short. Set `maxmemory-policy noeviction` in redis.conf."
        )
    if not settings.redis_url and (free_mb := shutil.disk_usage(settings.data_dir).free // 2**20) < LOW_DISK_MB:
        yield CheckResult("note", f"Only {free_mb} MB are free for {settings.data_dir}. Free some space.")


async def _check_records(url: str, settings: Settings) -> list[CheckResult]:
    """Checks that the stored records can be read and agree. It names records, and shows nothing of what they say."""
    store = Store(url)
    try:
        kept, unnoticed = await damage.all_set_aside(store), await damage.unnoticed(store)
        clash = _another_bots(await bot_identity.recorded(store), settings)
        promises = await _check_promises(store, settings)
    except StoreError as error:
        return [CheckResult("FAIL", f"The records could not be checked. {error}")]
    finally:
        await store.close()
    found = [
        *(
            f"A damaged {each.kind} entry was set aside: field '{each.name}' of {set_aside.key_in(each.space)}."
            for each in kept
        ),
        *(
            f"The {each.kind} record {each.id} of {each.space} is damaged, and will be set aside when it is next read."
            for each in unnoticed
        ),
    ]
    if not found:
        return [*clash, CheckResult("ok", "Every record can be read."), *promises]
    advice = f"{len(found)} cannot be read, in all. See “Damaged records” in docs/hosting/troubleshooting.md."
    return [*clash, *(CheckResult("note", text) for text in (*found[:MOST_RECORDS_LISTED], advice)), *promises]


async def _check_promises(store: Store, settings: Settings) -> list[CheckResult]:
    """Checks that the records agree with each other and with their indexes."""
    if int(await store.one("GET", FORMAT_KEY) or FORMAT) != FORMAT:
        return [CheckResult("note", "Another release stored this data, so its records were not compared.")]
    if not (faults := await audit.faults_in(store, settings)):
        return [CheckResult("ok", "The records agree with each other and with their indexes.")]
    advice = f"{len(faults)} disagree, in all. See “Records that disagree” in docs/hosting/troubleshooting.md."
    return [*(CheckResult("note", each.text) for each in faults[:MOST_RECORDS_LISTED]), CheckResult("FAIL", advice)]


def _another_bots(recorded: int | None, settings: Settings) -> list[CheckResult]:
    """A failure if the data belongs to another bot than the token's."""
    token = settings.telegram_bot_token
    given = token.get_secret_value().partition(":")[0] if token else ""
    if recorded is None or not given.isdigit() or int(given) == recorded:
        return []
    return [CheckResult("FAIL", ANOTHER_BOTS_DATA.format(recorded=recorded, given=given))]


def check_import_names() -> CheckResult:
    """Checks that no other installed package has a top-level module with one of Keepword's names."""
    providers = packages_distributions()
    for name in IMPORT_NAMES:
        if others := sorted(set(providers.get(name, [])) - {"keepword"}):
            return CheckResult(
                "FAIL",
                f"{others[0]} also installs a module named `{name}`. Install Keepword in an environment of its own "
                "(a new venv, pipx or `uv tool`).",
            )
    return CheckResult("ok", "No other package uses Keepword's module names.")


def _persistence(facts: ServerFacts) -> CheckResult:
    if not facts.append_only:
        return CheckResult(
            "FAIL", "A crash loses recent data. Set `appendonly yes` and `appendfsync always` in redis.conf."
        )
    if facts.sync_policy is None:
        return CheckResult("note", "It keeps a log but will not say how often it syncs. Ask for `appendfsync always`.")
    if facts.sync_policy != "always":
        return CheckResult("note", "A power cut can lose the last writes. Set `appendfsync always` in redis.conf.")
    return CheckResult("ok", "Every write is synced to disk.")
