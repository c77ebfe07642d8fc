"""What a Redis server says about itself, for `keepword doctor`."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from store.server.embedded import RedisUnavailable

ANSWER_SECONDS = 5


@dataclass(frozen=True)
class ServerFacts:
    name: str
    version: tuple[int, ...]
    append_only: bool
    sync_policy: str | None  # hosted servers often refuse to say
    eviction_policy: str | None


def inspect_server(url: str) -> ServerFacts:
    """Connect, prove that a write is accepted, and read the settings that decide what a crash loses."""
    options: dict[str, Any] = {"socket_timeout": ANSWER_SECONDS, "retry": Retry(NoBackoff(), 0)}
    try:
        with redis.Redis.from_url(url, decode_responses=True, **options) as server:
            server.set("keepword:doctor", "", px=1000)
            info, sync_policy = server.info(), None
            with suppress(redis.ResponseError):
                sync_policy = server.config_get("appendfsync").get("appendfsync")
    except redis.AuthenticationError:
        raise RedisUnavailable("Redis refused the password. Check it in REDIS_URL.") from None
    except redis.ResponseError as error:
        raise RedisUnavailable(f"Redis refuses to store anything: {error}") from None
    except (redis.RedisError, ValueError) as error:
        raise RedisUnavailable(f"Cannot reach Redis. Start it, or check REDIS_URL. {error}") from None
    flavour = "valkey" if "valkey_version" in info else "redis"
    return ServerFacts(
        name=f"{flavour.title()} {info[f'{flavour}_version']}",
        version=tuple(int(part) for part in str(info["redis_version"]).split(".")[:2]),
        append_only=bool(info.get("aof_enabled")),
        sync_policy=None if sync_policy is None else str(sync_policy),
        eviction_policy=info.get("maxmemory_policy"),
    )
