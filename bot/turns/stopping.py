"""Cancelling tasks that may ignore the first cancellation."""

import asyncio
from typing import Any

AGAIN_SECONDS = 2  # time enough for a tool to end the program that it started


async def cancel_until_done(*tasks: asyncio.Task[Any]) -> None:
    """Cancels tasks until they have ended, since libraries can swallow a cancellation. Their errors are dropped."""
    left = set(tasks)
    while left:
        for task in left:
            task.cancel()
        _, left = await asyncio.wait(left, timeout=AGAIN_SECONDS)
    await asyncio.gather(*tasks, return_exceptions=True)
