"""The backups that Keepword makes by itself: one each day, and a copy before each restore or upgrade."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from configuration import Settings
from store import clock
from store.connection import Store
from store.errors import StoreError
from store.migrations import migrate
from store.server import backup

log = logging.getLogger(__name__)

SUFFIX = ".jsonl.gz"
COPIES_LAST = timedelta(days=30)


def backups_folder(settings: Settings) -> Path:
    folder = settings.data_dir / "backups"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot use {folder}: {error.strerror}.") from None
    return folder


def new_backup_path(settings: Settings, label: str, now: datetime) -> Path:
    """The path for a new backup, with a name that no earlier one has."""
    stem = backups_folder(settings) / f"{label}-{now:%Y-%m-%d-%H%M%S}"
    path, number = Path(f"{stem}{SUFFIX}"), 1
    while path.exists():
        number += 1
        path = Path(f"{stem}-{number}{SUFFIX}")
    return path


async def upgrade_data(store: Store, settings: Settings) -> None:
    """Bring data that an earlier release stored to this one's format, after saving a copy of it."""

    async def save_copy() -> None:
        now = datetime.now(UTC)
        await backup.save(store, path := new_backup_path(settings, "before-upgrade", now), now)
        log.warning("Upgrading the stored data. A copy of it as it was is in %s", path)

    await migrate(store, save_copy)


async def back_up_daily(store: Store, settings: Settings, now: datetime) -> None:
    """Make today's backup unless it is there. Whoever sets REDIS_URL looks after that server's backups."""
    if settings.redis_url or not settings.backups_kept:
        return
    try:
        folder = backups_folder(settings)
        today = folder / f"daily-{now:%Y-%m-%d}{SUFFIX}"
        # An empty installation, as after a loss, must not push the good backups out.
        if not today.exists() and await backup.holds_data(store):
            await backup.save(store, today, now)
            # One that is dated by a clock which may be wrong pushes no other out.
            known = await clock.load(store)
            sure = datetime.fromtimestamp(known.settled, UTC) + timedelta(hours=1) if known else now
            counted = (
                path for path in folder.glob(f"daily-*{SUFFIX}") if path.name <= f"daily-{sure:%Y-%m-%d}{SUFFIX}"
            )
            for old in sorted(counted)[: -settings.backups_kept]:
                old.unlink(missing_ok=True)
    except (StoreError, OSError) as error:
        log.warning("Today's backup was not made. %s", error)


def _safety_copies(settings: Settings) -> list[Path]:
    folder = settings.data_dir / "backups"
    return [path for label in ("before-restore", "before-upgrade") for path in folder.glob(f"{label}-*{SUFFIX}")]


async def drop_old_copies(store: Store, settings: Settings) -> None:
    """Deletes the copies from before a restore or an upgrade, once they are `COPIES_LAST` old by the settled time."""
    try:
        if known := await clock.load(store):
            for path in _safety_copies(settings):
                if known.settled - path.stat().st_mtime > COPIES_LAST.total_seconds():
                    path.unlink(missing_ok=True)
    except (StoreError, OSError) as error:
        log.warning("An old copy in the backups folder was not deleted. %s", error)


async def erase_from_copies(settings: Settings, space: str) -> None:
    """Takes an erased space out of the copies from before a restore or an upgrade.

    They stay whole for everyone else.
    """
    for path in _safety_copies(settings):
        try:
            await asyncio.to_thread(backup.drop_space, path, space)
        except (StoreError, OSError) as error:
            log.warning("Erased data may still be in %s, so delete that file. %s", path, error)
