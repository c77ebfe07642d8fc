"""The search services. The first that is configured is the only one asked: a query goes nowhere else."""

import asyncio
from dataclasses import dataclass
from typing import Any

from actions.errors import Refused
from actions.http.client import call_service
from configuration import Settings
from wording.catalogue import _

MAX_SNIPPET_LENGTH = 700
MAX_LINK_LENGTH = 1000
KEYLESS_SECONDS = 20


@dataclass(frozen=True)
class SearchResult:
    title: str
    url: str
    snippet: str


async def ask_engine(settings: Settings, query: str, count: int) -> list[SearchResult]:
    if settings.tavily_api_key:
        rows = await _tavily(settings.tavily_url, settings.tavily_api_key.get_secret_value(), query, count)
    elif settings.searxng_url:
        rows = await _searxng(settings.searxng_url, query)
    elif settings.keyless_search:
        rows = await _keyless(query, count)
    else:
        raise Refused(_("Web search is off. Set TAVILY_API_KEY or SEARXNG_URL, or KEEPWORD_KEYLESS_SEARCH=true."))
    results: dict[str, SearchResult] = {}
    for row in rows:
        url = str(row.get("url") or row.get("href")) if isinstance(row, dict) else ""
        if url.startswith(("http://", "https://")) and len(url) <= MAX_LINK_LENGTH and len(url.split()) == 1:
            snippet = _line(row.get("content") or row.get("body"), MAX_SNIPPET_LENGTH)
            results.setdefault(url, SearchResult(_line(row.get("title"), 200) or url, url, snippet))
    return list(results.values())[:count]


def _line(value: object, limit: int) -> str:
    """A value on one line, cut between words so that $250 cannot become $25."""
    text = " ".join(str(value or "").split())
    return text if len(text) <= limit else (text[:limit].rpartition(" ")[0] or text[:limit]) + "…"


def _rows(answer: Any, service: str) -> list[Any]:
    if isinstance(answer, dict) and isinstance(rows := answer.get("results"), list):
        return rows
    raise Refused(_("{service} answered in a form that is not understood.", service=service))


async def _tavily(url: str, key: str, query: str, count: int) -> list[Any]:
    reply = await call_service(
        "Tavily",
        f"{url}/search",
        method="POST",
        headers={"Authorization": f"Bearer {key}"},
        body={"query": query, "max_results": count},
    )
    if reply.status == 401:
        raise Refused(_("Tavily refused the key. The owner should check TAVILY_API_KEY."))
    if reply.status in (403, 432, 433):
        raise Refused(_("Tavily refused the search: the plan's limit is used up, or the key may not search."))
    return _rows(reply.checked().json(), "Tavily")


async def _searxng(url: str, query: str) -> list[Any]:
    reply = await call_service(
        "SearXNG", f"{url.removesuffix('/search')}/search", params={"q": query, "format": "json"}
    )
    if reply.status == 403:
        raise Refused(_("SearXNG refused. The owner should add json to search.formats in its settings.yml."))
    answer = reply.checked().json()
    rows = _rows(answer, "SearXNG")
    if not rows and answer.get("unresponsive_engines"):
        raise Refused(_("SearXNG's engines did not answer."), passing=True)
    return rows


async def _keyless(query: str, count: int) -> list[Any]:
    try:
        return await asyncio.wait_for(asyncio.to_thread(_scrape, query, count), KEYLESS_SECONDS)
    except TimeoutError:
        raise Refused(
            _("The search engines did not answer within {seconds} seconds.", seconds=KEYLESS_SECONDS), passing=True
        ) from None


def _scrape(query: str, count: int) -> list[Any]:
    import ddgs
    from ddgs.exceptions import DDGSException

    try:
        return ddgs.DDGS().text(query, max_results=count)
    except DDGSException as error:
        if "No results" in str(error):
            return []
        raise Refused(
            _("The keyless search got no answer. TAVILY_API_KEY or SEARXNG_URL gives a steadier one."), passing=True
        ) from None
