"""Long loops that let others have their turn."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

STRETCH = 50
PAUSE_SECONDS = 0.002  # answering a request takes several rounds of the loop, and a pause of 0 gives only one


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Yields the items, and lets other tasks run after every `STRETCH` of them."""
    for number, item in enumerate(items, 1):
        if number % STRETCH == 0:
            await asyncio.sleep(0)
        yield item


async def pause_after(count: int) -> None:
    """Lets other tasks run after a pass over that many items, if they were many."""
    if count >= STRETCH:
        await asyncio.sleep(PAUSE_SECONDS)
