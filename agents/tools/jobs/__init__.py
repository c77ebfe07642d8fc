"""Tools for background jobs and for the reports that research leaves."""

from agents.tools.base import Tool
from agents.tools.jobs.jobs import ListJobs, StartJob, StopJob
from agents.tools.jobs.reports import DeleteReports, ReadReport

TOOLS: list[type[Tool]] = [StartJob, ListJobs, StopJob, ReadReport, DeleteReports]
