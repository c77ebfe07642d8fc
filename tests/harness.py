"""The whole bot in this process, between real Redis and the doubles, on a clock that the test moves."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actions.todos.subtasks import file_todos, todo_edits
from bot.service import serving
from bot.turns.requests import turn_for
from configuration import Settings
from store import due
from store.changes import Changes
from store.people import access_at
from store.queues import outbox
from store.queues.inbox import TELEGRAM_INBOX
from store.record import Address

OWNER, PARTNER, STRANGER = 1001, 1002, 6666
ZONE = ZoneInfo("Europe/Berlin")
START = datetime(2027, 1, 13, 10, 0, tzinfo=ZONE)  # a Wednesday
PATIENCE_SECONDS = 60


class Replies(list):
    """What the bot showed in answer to one action: new messages and edits, in order."""

    @property
    def text(self):
        return "\n".join(shown.text for shown in self)

    def having(self, label):
        """The last card with this button."""
        cards = [shown for shown in self if shown.button(label)]
        assert cards, f"No {label!r} button in {[(shown.text, shown.labels) for shown in self]}"
        return cards[-1]


class Bot:
    def __init__(self, telegram, model, redis_url, data_dir, settings):
        self.telegram, self.model, self.redis_url = telegram, model, redis_url
        self.now = START.astimezone(UTC)  # stands still until `advance`
        self.clock_error = timedelta()  # how far the bot's clock is ahead of `now`
        telegram.now = lambda: self.now.timestamp()
        self.settings = Settings(
            **{
                "telegram_bot_token": telegram.TOKEN,
                "telegram_api_url": telegram.url,
                "telegram_allowed_users": (OWNER, PARTNER),
                "openai_api_key": model.KEY,
                "openai_base_url": model.base_url,
                "redis_url": redis_url,
                "data_dir": data_dir,
                "timezone": ZONE.key,
                # Nothing may leave the machine: services that a test has not set up answer 404 from a double.
                "keyless_search": False,
                **dict.fromkeys(
                    ("tavily_url", "open_meteo_url", "open_meteo_geocoding_url", "openweathermap_url", "calcom_url"),
                    model.url + "/not-set-up",
                ),
                **settings,
            }
        )
        self.app = self._task = None

    async def start(self, **settings):
        """Returns what the bot showed as it caught up."""
        self.settings = Settings(**(dict(self.settings) | settings))
        since, started = len(self.telegram.shown), asyncio.Event()

        async def serve():
            clocks = {"now": lambda: self.now + self.clock_error, "uptime": lambda: self.now.timestamp()}
            async with serving(self.settings, self.redis_url, paced=False, **clocks) as self.app:
                started.set()
                await asyncio.Event().wait()

        self._task = asyncio.create_task(serve())
        await self.until(started.is_set)
        return await self.settle(since)

    async def stop(self):
        """As abrupt as a kill: turns under way are dropped uncommitted."""
        task, self._task = self._task, None
        if task:
            task.cancel()
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()

    async def restart(self, **settings):
        await self.stop()
        return await self.start(**settings)

    async def until(self, condition):
        """Wait for a plain or an async function to return something true, and return that."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            found = condition()
            if found := await found if asyncio.iscoroutine(found) else found:
                return found
            if self._task and self._task.done():
                self._task.result()
            assert time.monotonic() < deadline, f"Waited in vain. Last shown: {self.telegram.shown[-3:]}"
            await asyncio.sleep(0.005)

    async def settle(self, since=0):
        """Wait until nothing is due, queued or unsent. Returns what was shown from position `since` on."""

        async def is_idle():
            store = self.app.store
            return not (
                self.telegram.pending
                or await due.due_by(store, self.now + self.clock_error, 1)
                or await TELEGRAM_INBOX.depth(store)
                or await due.due_by(store, self.now + self.clock_error, 1)  # a turn may have made something due
                or await outbox.depth(store)
                or await outbox.depth(store)  # a ring may have moved from a group's queue to a member's meanwhile
                or await TELEGRAM_INBOX.depth(store)
            )

        await self.until(is_idle)
        return Replies(self.telegram.shown[since:])

    async def after(self, action, *arguments, **options):
        """Do something on Telegram's side, such as `telegram.upload`, and return the replies."""
        since = len(self.telegram.shown)
        action(*arguments, **options)
        return await self.settle(since)

    async def say(self, text, *answers, **who):
        """`answers` are what the model will reply. `who` takes user, chat and any field of a Telegram message."""
        self.model.script += answers
        return await self.after(self.telegram.say, text, **who)

    async def tap(self, card, label, *answers, user=OWNER):
        """`card` is one shown message, or replies that hold one with the button."""
        self.model.script += answers
        card = card.having(label) if isinstance(card, Replies) else card
        answered = len(self.telegram.toasts)
        replies = await self.after(self.telegram.tap, card, label, user)
        await self.until(lambda: len(self.telegram.toasts) > answered)
        return replies

    async def advance(self, to=None, **span):
        """Jump to a time, or on by `timedelta`'s arguments, and return what rang. Works while stopped too."""
        since = len(self.telegram.shown)
        self.now = to.astimezone(UTC) if to else self.now + timedelta(**span)
        if self._task:
            await self.app.signals.publish("clock")
            return await self.settle(since)
        return Replies()

    async def export(self, **who):
        [file] = [shown.file for shown in await self.say("/export", **who) if shown.file]
        return json.loads(file)

    async def todos(self, **who):
        return (await self.export(**who))["todos"]

    async def tasks(self, **who):
        """The open ones, sorted."""
        return sorted(todo["task"] for todo in await self.todos(**who) if todo["status"] not in ("done", "archived"))

    async def changes(self, user=OWNER, chat=None):
        """The store as that person sees it, for seeding many records or checking what no card shows."""
        seat = await access_at(self.app.store, self.settings, Address(user=user, chat=chat or user))
        return Changes(self.app.store, seat.scope)

    async def seed(self, todos, user=OWNER):
        """Stores to-dos as they are, each on the list that it names."""
        turn = await turn_for(self.app, Address(user=user, chat=user))
        for todo in todos:
            turn.changes.put(todo)
        await file_todos(turn, todo_edits(turn.changes))
        await turn.changes.commit()
