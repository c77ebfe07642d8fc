"""How much one person may send, and how often a stranger is answered."""

import time

MAX_UPDATES_A_MINUTE = 300  # three of Telegram's largest batches of forwards
STRANGER_QUIET_SECONDS = 3600
MAX_STRANGERS_AN_HOUR = 30


class FloodGuard:
    def __init__(self) -> None:
        self._counts: dict[int, tuple[int, dict[str, int]]] = {}
        self._strangers: dict[int, float] = {}

    def excess(self, user: int, update: str, sent_at: float) -> int:
        """How far past the sender's limit this update is, or 0.

        Updates count by when they were sent, so a backlog is no flood. An update that comes again, because it could not
        be stored, keeps its place.
        """
        minute = int(sent_at // 60)
        counted, places = self._counts.get(user, (minute, {}))
        places = places if counted == minute else {}
        self._counts[user] = minute, places
        return max(places.setdefault(update, len(places) + 1) - MAX_UPDATES_A_MINUTE, 0)

    def may_answer_stranger(self, user: int) -> bool:
        now = time.monotonic()
        self._strangers = {who: at for who, at in self._strangers.items() if now - at < STRANGER_QUIET_SECONDS}
        if user in self._strangers or len(self._strangers) >= MAX_STRANGERS_AN_HOUR:
            return False
        self._strangers[user] = now
        return True
