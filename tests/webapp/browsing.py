"""The app in Debian's Chromium, opened as Telegram opens it."""

import asyncio
import json
import re
import shutil
import time
from urllib.parse import urlencode

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.harness import OWNER, ZONE
from tests.webapp.signing import init_data

FAULT = re.compile("Security Policy|^(Type|Reference|Syntax)Error")
PATIENCE_MS = 20_000
DARK = {"bg_color": "#17212b", "text_color": "#f5f5f5", "hint_color": "#708499", "button_color": "#5288c1"}
BRIDGE = "told = []; TelegramWebviewProxy = {postEvent: (name, data) => told.push([name, JSON.parse(data)])}"

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "The app's tests need Chromium on PATH; scripts/test installs it."
    # No name resolves, so nothing that the browser does by itself can leave the machine.
    options = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=program, args=options)


class Phones:
    def __init__(self, bot, browser):
        self.bot, self.browser, self.faults = bot, browser, []

    @property
    def address(self):
        return f"http://127.0.0.1:{self.bot.settings.api_port}/app"

    async def blank(self, width=390, height=760, **options):
        """A page in a browser of its own. An error of the script, or a breach of the policy, fails the test."""
        options = {"has_touch": width < 600, "reduced_motion": "reduce", "timezone_id": ZONE.key} | options
        options.setdefault("service_workers", "block")
        context = await self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: FAULT.search(said.text) and self.faults.append(said.text))
        page.on("response", lambda reply: reply.status == 500 and self.faults.append(f"500 from {reply.url}"))
        return page

    def link(self, route="/today", user=OWNER, theme=None):
        launched = {"tgWebAppData": init_data(self.bot, user), "tgWebAppThemeParams": json.dumps(theme or {})}
        return f"{self.address}?{urlencode({'at': route})}#{urlencode(launched)}"

    async def open(self, route="/today", user=OWNER, theme=None, script="", **options):
        page = await self.blank(**options)
        await page.add_init_script(f"{BRIDGE}; {script}")
        await page.goto(self.link(route, user, theme))
        await expect(page.locator("main.loading")).to_have_count(0)
        return page


async def show(page, route):
    """Goes to another screen, and waits until it is drawn."""
    await page.evaluate("async to => (await import('./app/static/screen.js')).go(to)", route)
    await expect(page.locator("#page.busy")).to_have_count(0)


async def middle(target):
    box = await target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Chromium's own touch input, which hits whatever is at a point."""

    def __init__(self, page):
        self.page, self.session = page, None

    async def _connect(self):
        self.session = self.session or await self.page.context.new_cdp_session(self.page)

    async def _touch(self, kind, *points, **more):
        await self._connect()
        touches = [{"x": x, "y": y} for x, y in points]
        await self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **more})

    async def down(self, point):
        await self._touch("touchStart", point)

    async def up(self):
        await self._touch("touchEnd")

    async def double_tap(self, target):
        """The taps are stamped 200 ms apart, however busy the machine is."""
        await target.tap(trial=True)
        point, began = await middle(target), time.time()
        for at in (began, began + 0.2):
            await self._touch("touchStart", point, timestamp=at)
            await self._touch("touchEnd", timestamp=at + 0.03)
            await asyncio.sleep(0.2)

    async def swipe(self, row, by):
        await row.tap(trial=True)
        await expect(self.page.locator("[aria-disabled]")).to_have_count(0)
        x, y = await middle(row)
        await self._connect()
        # Sent together, or a slow machine would make it a long press.
        await asyncio.gather(self.down((x, y)), self._touch("touchMove", (x + by / 3, y)))
        await self._touch("touchMove", (x + by, y))
        await asyncio.sleep(0.1)  # a finger that lifts in motion flings, and Chromium then swallows the next tap
        await self.up()

    async def drag(self, row, target, down_by=0):
        await row.tap(trial=True)
        await self.down(await middle(row))
        await expect(self.page.locator(".lifted")).to_have_count(1)
        x, y = await middle(target)
        for step in (-1, 0):
            await self._touch("touchMove", (x, y + down_by + step))
        await self.up()


async def check_looks(page):
    """axe finds nothing serious, and nothing is wider than the screen."""
    found = (await Axe().run(page)).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in serious] == []
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
