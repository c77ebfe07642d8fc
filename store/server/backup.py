"""A whole installation as one file: gzipped JSON lines that any Redis or Valkey version can take back.

Both ways go through a scratch copy inside Redis. Making or adopting that copy is one atomic step, and the slow
part, the file, holds nobody up.
"""

import gzip
import json
import os
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from store.connection import Command, Store
from store.errors import StoreError
from store.forgetting import forget_again
from store.indexes import records_key
from store.kinds.runs import Approval
from store.layout import FORMAT, FORMAT_KEY, PREFIX, keys_under, refuse_newer, space_key
from store.migrations import migrate
from store.record import INSTALLATION, new_id
from store.withdrawals import CREDENTIALS, RESTORED_KEY, REVOKED_KEY, REVOKED_TOPIC, erased_since, unshare_again

SCRATCH = "kw-scratch:"
SCRATCH_SECONDS = 3600  # what a killed backup or restore leaves behind goes by itself
PIECE_LENGTH = 200
BATCH_BYTES = 1_000_000
MAX_LINE_BYTES = 512 * 2**20

Write = Literal["SET", "HSET", "RPUSH", "SADD", "ZADD"]

_COPY = """
local copied = {}
for _, key in ipairs(redis.call('KEYS', ARGV[1] .. '*')) do
  redis.call('COPY', key, ARGV[2] .. key)
  redis.call('EXPIRE', ARGV[2] .. key, ARGV[3])
  copied[#copied + 1] = {key, redis.call('TYPE', key).ok, redis.call('PTTL', key)}
end
return copied
"""

# ARGV: the live prefix, the scratch prefix, this restore's key and time, the revoked ids, the keys that may hold one,
# then each key with its milliseconds left.
_ADOPT = """
for at = 7, #ARGV, 2 do
  if redis.call('EXISTS', ARGV[2] .. ARGV[at]) == 0 then return 0 end
end
for _, key in ipairs(redis.call('KEYS', ARGV[1] .. '*')) do redis.call('UNLINK', key) end
for at = 7, #ARGV, 2 do
  redis.call('RENAME', ARGV[2] .. ARGV[at], ARGV[at])
  if ARGV[at + 1] == '-1' then redis.call('PERSIST', ARGV[at]) else redis.call('PEXPIRE', ARGV[at], ARGV[at + 1]) end
end
for _, key in ipairs(cjson.decode(ARGV[6])) do
  local remove = redis.call('TYPE', key).ok == 'hash' and 'HDEL' or 'ZREM'
  for _, id in ipairs(redis.call('SMEMBERS', ARGV[5])) do redis.call(remove, key, id) end
end
redis.call('SET', ARGV[3], ARGV[4])
return 1
"""


class Header(BaseModel):
    keepword_backup: int  # the format of the data in it
    made_at: datetime
    keys: int


class BackupPiece(BaseModel):
    """Part of one key. `values` are the arguments of the command that writes it."""

    key: str = Field(pattern=f"^{PREFIX}")
    write: Write
    milliseconds_left: int = Field(ge=-1)
    values: list[str] = Field(min_length=1)


async def save(store: Store, path: Path, now: datetime) -> None:
    """Write one moment of the installation to a file."""
    scratch = f"{SCRATCH}{new_id()}:"
    try:
        keys = await store.script(_COPY, PREFIX, scratch, SCRATCH_SECONDS)
        found = await store.one("GET", scratch + FORMAT_KEY)
        with _written_whole(path, Header(keepword_backup=found or FORMAT, made_at=now, keys=len(keys))) as write:
            for key, type_, left in keys:
                async for command, values in _read_key(store, scratch + key, type_):
                    write(BackupPiece(key=key, write=command, milliseconds_left=left, values=values))
            if len(await keys_under(store, scratch)) != len(keys):
                raise StoreError("Redis dropped the copy that the backup was reading. Try again.")
    finally:
        await _drop(store, scratch)


@contextmanager
def _written_whole(path: Path, header: Header) -> Iterator[Callable[[BaseModel], object]]:
    """Gives a function that writes a line. The file appears whole or not at all, readable only by its owner."""
    partial = path.with_name(f".{path.name}.{new_id()}")
    try:
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            with gzip.GzipFile(filename="", mode="wb", compresslevel=3, fileobj=file) as packed:

                def write(line: BaseModel) -> None:
                    packed.write(line.model_dump_json().encode() + b"\n")

                write(header)
                yield write
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)


async def _read_key(store: Store, key: str, type_: str) -> AsyncIterator[tuple[Write, list[str]]]:
    if type_ == "string":
        yield "SET", [await store.one("GET", key)]
    elif type_ in ("hash", "set"):
        cursor = None
        while cursor != "0":
            cursor, values = await store.one(f"{type_[0]}SCAN", key, cursor or 0, "COUNT", PIECE_LENGTH)
            if values:
                yield "HSET" if type_ == "hash" else "SADD", values
    elif type_ == "list":
        for start in range(0, await store.one("LLEN", key), PIECE_LENGTH):
            yield "RPUSH", await store.one("LRANGE", key, start, start + PIECE_LENGTH - 1)
    elif type_ == "zset":
        for start in range(0, await store.one("ZCARD", key), PIECE_LENGTH):
            members_and_scores = await store.one("ZRANGE", key, start, start + PIECE_LENGTH - 1, "WITHSCORES")
            yield "ZADD", members_and_scores[::-1]
    else:
        raise StoreError(f"Redis holds a {type_} under {PREFIX}, which a backup cannot carry.")


def verify(path: Path) -> Header:
    """Read the file to its end, and refuse it unless all of it can be restored."""
    header = _header(path)
    refuse_newer(str(header.keepword_backup), str(path))
    if len({piece.key for piece in _pieces(path)}) != header.keys:
        raise StoreError(_damaged(path))
    return header


async def holds_data(store: Store) -> bool:
    """Whether Redis holds data that a restore would replace. Raises for a newer format, which must not be replaced."""
    refuse_newer(await store.one("GET", FORMAT_KEY) or "0")
    return any(key != FORMAT_KEY for key in await keys_under(store, PREFIX))


async def restore(store: Store, path: Path, now: datetime) -> int:
    """Replace everything with a file that `verify` has passed, in one step, but for what was withdrawn since.

    Returns how many spaces it left out, because their people have erased them.
    """
    scratch, left_out = f"{SCRATCH}{new_id()}:", set[str]()
    erased = await erased_since(store, _header(path).made_at)
    lifetimes: dict[str, int] = {}
    batch, size = list[Command](), 0
    try:
        for piece in _pieces(path):
            if space := _space_among(erased, piece):
                left_out.add(space)
                continue
            lifetimes[piece.key] = piece.milliseconds_left
            batch += [
                (piece.write, scratch + piece.key, *_with_approvals_closed(piece)),
                ("EXPIRE", scratch + piece.key, SCRATCH_SECONDS),
            ]
            size += sum(map(len, piece.values))
            if size > BATCH_BYTES:
                await store.many(batch)
                batch, size = [], 0
        await store.many(batch)
        keys = (part for pair in lifetimes.items() for part in pair)
        starts = tuple(records_key(INSTALLATION, kind.kind) for kind in CREDENTIALS)
        revoked = (REVOKED_KEY, json.dumps([key for key in lifetimes if key.startswith(starts)]))
        if not await store.script(_ADOPT, PREFIX, scratch, RESTORED_KEY, now.timestamp(), *revoked, *keys):
            raise StoreError("Redis dropped the copy that the restore was building. Nothing was changed; try again.")
    finally:
        await _drop(store, scratch)
    await migrate(store)
    await forget_again(store)
    await unshare_again(store, now)
    # A running bot looks at the restored reminders, and at the credentials of its open requests.
    await store.many([("PUBLISH", store.channel(topic), 0) for topic in ("due", REVOKED_TOPIC)])
    return len(left_out)


def drop_space(path: Path, space: str) -> None:
    """Rewrite a backup without one space. It is replaced whole or not at all, and keeps its age."""
    header, stat = _header(path), path.stat()
    if dropped := {piece.key for piece in _pieces(path) if _space_among([space], piece)}:
        with _written_whole(path, header.model_copy(update={"keys": header.keys - len(dropped)})) as write:
            for piece in _pieces(path):
                if piece.key not in dropped:
                    write(piece)
        os.utime(path, (stat.st_atime, stat.st_mtime))


def _space_among(spaces: list[str], piece: BackupPiece) -> str | None:
    return next((space for space in spaces if piece.key.startswith(space_key(space, ""))), None)


def _with_approvals_closed(piece: BackupPiece) -> list[str]:
    """A piece's values with open approvals closed, since they may have been used since the backup.

    No index depends on the status.
    """
    values = list(piece.values)
    if piece.write == "HSET" and piece.key.endswith(f":{Approval.kind}"):
        for at in range(1, len(values), 2):
            with suppress(ValueError, AttributeError):  # a damaged record cannot run
                if (approval := json.loads(values[at])).get("status", "pending") == "pending":
                    values[at] = json.dumps(approval | {"status": "closed"})
    return values


async def _drop(store: Store, scratch: str) -> None:
    if keys := await keys_under(store, scratch):
        await store.one("UNLINK", *keys)


def _header(path: Path) -> Header:
    try:
        return Header.model_validate_json(next(_lines(path), b""))
    except ValidationError:
        raise StoreError(_not_a_backup(path)) from None


def _pieces(path: Path) -> Iterator[BackupPiece]:
    lines = _lines(path)
    next(lines)
    try:
        yield from map(BackupPiece.model_validate_json, lines)
    except ValidationError:
        raise StoreError(_damaged(path)) from None


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with gzip.open(path) as file:
            yield from iter(lambda: file.readline(MAX_LINE_BYTES), b"")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise StoreError(_not_a_backup(path) if "Not a gzipped" in str(error) else _damaged(path)) from None
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from None


def _not_a_backup(path: Path) -> str:
    return f"{path} is not a Keepword backup. Nothing was changed. One person's export goes in with `keepword import`."


def _damaged(path: Path) -> str:
    return f"{path} is damaged or cut short. Nothing was changed."
