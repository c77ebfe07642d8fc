"""Tools that reach the web."""

from agents.tools.base import Tool
from agents.tools.web.fetching import FetchUrl, HttpRequest
from agents.tools.web.searching import WebSearch
from agents.tools.web.weather import Weather

TOOLS: list[type[Tool]] = [FetchUrl, HttpRequest, WebSearch, Weather]
