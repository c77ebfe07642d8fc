"""Tools that work things out, and touch nothing."""

from agents.tools.base import Tool
from agents.tools.compute.calculator import Calculator
from agents.tools.compute.documents import JsonQuery, TextStatistics
from agents.tools.compute.python import RunPython

TOOLS: list[type[Tool]] = [Calculator, TextStatistics, JsonQuery, RunPython]
