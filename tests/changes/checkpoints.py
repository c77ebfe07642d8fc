"""Putting people's records back as they were, under a running bot, in a time that goes by what has changed."""

import redis

PREFIXES = ("kw:space:", "kw:chat:", "kw:due", "kw:lifetimes", "kw-unshared", "kw-taken", "kw-forgotten")
FIRST, SECOND = 1, 2  # the Redis databases that hold the copies
COPY = """
for at = 3, #ARGV do
  redis.call('SELECT', ARGV[2])
  redis.call('DEL', ARGV[at])
  redis.call('SELECT', ARGV[1])
  redis.call('COPY', ARGV[at], ARGV[at], 'DB', ARGV[2])
end
"""


class Checkpoints:
    """Two of them: the store as it was at first, and as it was at `mark`. Redis tells which keys were written."""

    def __init__(self, url):
        self._client = redis.Redis.from_url(url, protocol=2, socket_timeout=60)
        self._news = self._client.connection_pool.get_connection()
        self._marked = set()
        prefixes = [word for prefix in PREFIXES for word in ("PREFIX", prefix)]
        self._ask("CLIENT", "TRACKING", "ON", "REDIRECT", self._ask("CLIENT", "ID"), "BCAST", *prefixes)
        self._ask("SUBSCRIBE", "__redis__:invalidate")
        self._copy({key for prefix in PREFIXES for key in self._client.keys(f"{prefix}*")}, 0, FIRST)

    def mark(self):
        self._marked |= self._written()
        self._copy(self._marked, 0, SECOND)

    def back_to_mark(self):
        written = self._written()
        self._copy(written & self._marked, SECOND, 0)
        self._copy(written - self._marked, FIRST, 0)

    def back_to_first(self):
        self._copy(self._written() | self._marked, FIRST, 0)
        self._marked = set()

    def close(self):
        self._news.disconnect()
        self._client.close()

    def _ask(self, *command):
        self._news.send_command(*command)
        return self._news.read_response()

    def _copy(self, keys, source, target):
        if keys:
            self._client.eval(COPY, 0, source, target, *keys)
            self._written()

    def _written(self):
        """Since it was last asked."""
        self._client.ping()  # Redis sends its news between two rounds of commands
        keys, reply = set(), self._ask("PING")
        while reply[0] != b"pong":
            keys.update(reply[2])
            reply = self._news.read_response()
        return keys
