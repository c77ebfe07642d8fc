"""Web search. Every result carries its link, and a price comes only from the result's own text."""

import re
from dataclasses import dataclass
from decimal import Decimal

from pydantic import Field

from actions.errors import Refused
from agents.context import Context
from agents.tools.base import CALLED_WRONGLY, Tool
from agents.tools.web.engines import SearchResult, ask_engine
from agents.tools.web.prices import NUMBER, amount_of, find_prices
from configuration import TURN_SEARCH_ON, Settings
from wording.catalogue import _, translated

MAX_QUERY_LENGTH = 400  # Tavily's limit
RESULTS = 6
RESULTS_TO_FILTER = 15
_PERIOD = re.compile(r"\s*(?:/|per |an? |each )?\s*(h|d|n|w|mo|y)(?:our|r|ay|aily|ight|eek|nth|ear)?(?:ly)?\b", re.I)


class WebSearch(Tool):
    """Search the web. Give links; state only prices that a source shows."""

    name = "web_search"
    verbs = frozenset({"search"})
    query: str
    city: str = ""
    category: str = ""
    max_price: str = Field("", description="e.g. $20/day")

    @classmethod
    def missing(cls, settings: Settings) -> str | None:
        return None if settings.has_search else translated(TURN_SEARCH_ON)

    async def reads_outside(self, context: Context) -> bool:
        return True

    def source_text(self, result: str) -> str:
        return result

    async def run(self, context: Context) -> str:
        results = await search(
            context.settings, self.query, city=self.city, category=self.category, max_price=self.max_price
        )
        if not results:
            within = " within that price" if self.max_price else ""
            return f"Nothing was found{within}. Try other words, or tell the user so."
        budget = _Budget.of(self.max_price)
        return "\n\n".join(
            f"{result.title}\n{result.url}\n{result.snippet}".strip() + (_NOTES[budget.fits(result)] if budget else "")
            for result in results
        )


async def search(
    settings: Settings, query: str, *, city: str = "", category: str = "", max_price: str = ""
) -> list[SearchResult]:
    """Searches the web. With `max_price`, results with a fitting price lead, and those with only higher ones go."""
    budget = _Budget.of(max_price)
    extra = [word for word in (category, city, "price" if budget else "") if word.casefold() not in query.casefold()]
    words = " ".join(" ".join([query, *extra]).split())
    if not 0 < len(words) <= MAX_QUERY_LENGTH:
        raise Refused(_("A search needs 1 to {limit} characters.", limit=MAX_QUERY_LENGTH))
    if not budget:
        return await ask_engine(settings, words, RESULTS)
    results = await ask_engine(settings, words, RESULTS_TO_FILTER)
    return [result for fit in (True, None) for result in results if budget.fits(result) is fit][:RESULTS]


_NOTES = {True: "", None: "\n[Shows no price that can be compared with the limit.]"}


@dataclass(frozen=True)
class _Budget:
    amount: Decimal
    currency: str  # empty for any
    period: str  # its first letters, or empty

    @classmethod
    def of(cls, text: str) -> "_Budget | None":
        if prices := find_prices(text):
            return cls(max(prices[0].amounts), prices[0].currency, _period_at(text, prices[0].end))
        if number := NUMBER.search(text):
            return cls(amount_of(number[0]), "", _period_at(text, number.end()))
        if text.strip():
            raise Refused(CALLED_WRONGLY(), advice="max_price needs an amount, such as $20 or 80 PLN/day.")
        return None

    def fits(self, result: SearchResult) -> bool | None:
        """Whether a result's lowest price is within the budget. None if it shows none in this currency and period."""
        text = f"{result.title}\n{result.snippet}"
        amounts = [
            min(price.amounts)
            for price in find_prices(text)
            if self.currency in ("", price.currency)
            and (not self.period or _period_at(text, price.end) in ("", self.period))
        ]
        return min(amounts) <= self.amount if amounts else None


def _period_at(text: str, position: int) -> str:
    match = _PERIOD.match(text, position)
    return match[1].lower() if match else ""
