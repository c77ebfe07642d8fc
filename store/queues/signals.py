"""Wake-up calls between processes. They may be lost, so whoever waits for one also looks now and then."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from store.connection import Store
from store.errors import StoreDown
from store.record import new_id

log = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.25
PING_SECONDS = 3  # of hearing nothing


class Bell:
    """What one task waits on until a signal comes."""

    def __init__(self) -> None:
        self.rings = 0
        self._rung = asyncio.Event()

    def ring(self, _payload: str = "") -> None:
        self.rings += 1
        self.wake()

    def wake(self) -> None:
        """Ends the wait, without counting as news."""
        self._rung.set()

    async def wait(self, seconds: float) -> None:
        """Returns when it has rung since the last wait, or when the time is up."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._rung.wait()
        self._rung.clear()


class Signals:
    """This process's subscription. While it lasts, other processes can see that `worker` is alive."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.worker = new_id()
        self.connected = asyncio.Event()
        self._listeners: defaultdict[str, list[Callable[[str], None]]] = defaultdict(list)
        self._bells: list[Bell] = []

    @contextmanager
    def on(self, topic: str, listener: Callable[[str], None]) -> Iterator[None]:
        self._listeners[topic].append(listener)
        try:
            yield
        finally:
            self._listeners[topic].remove(listener)

    @contextmanager
    def bell(self, topic: str) -> Iterator[Bell]:
        """Yields a bell that rings on the topic, and after every reconnection, since signals may have been missed."""
        bell = Bell()
        self._bells.append(bell)
        try:
            with self.on(topic, bell.ring):
                yield bell
        finally:
            self._bells.remove(bell)

    async def publish(self, topic: str, payload: str = "") -> None:
        with suppress(StoreDown):
            await self.store.repeatable([("PUBLISH", self.store.channel(topic), payload)])

    async def is_alive(self, worker: str) -> bool:
        return bool((await self.store.one("PUBSUB", "NUMSUB", self.store.worker_channel(worker)))[1])

    async def run(self, on_outage: Callable[[], None]) -> None:
        """Listens for ever, and reconnects after an outage. `on_outage` is called in a thread before each attempt."""
        while True:
            try:
                await self._listen()
            except StoreDown as error:
                if self.connected.is_set():
                    log.warning("%s Waiting for it to come back.", error)
                self.connected.clear()
                await asyncio.to_thread(on_outage)
                await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen(self) -> None:
        prefix = self.store.channel("")
        async with self.store.line() as line:
            connection = line.connection
            await connection.send_command("SUBSCRIBE", self.store.worker_channel(self.worker))
            await connection.send_command("PSUBSCRIBE", prefix + "*")
            while True:
                if (heard := await connection.read_response(timeout=PING_SECONDS)) is None:
                    async with line.watched():
                        await connection.send_command("PING")
                        heard = await connection.read_response()
                match heard:
                    case ["psubscribe", *_]:
                        self.connected.set()
                        for bell in self._bells:
                            bell.ring()
                    case ["pmessage", _, str(channel), str(payload)]:
                        self._tell(channel.removeprefix(prefix), payload)

    def _tell(self, topic: str, payload: str) -> None:
        for listener in list(self._listeners.get(topic, ())):
            try:
                listener(payload)
            except Exception:
                log.exception("A listener for %s failed", topic)
