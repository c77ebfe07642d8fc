"""Reads the English wordings that start research or schedule a job. In other languages the agent does."""

import re
from datetime import datetime

from phrases.intents import Research, ScheduleJob
from when import Unreadable, read

_RESEARCH = re.compile(
    r"(?:(?:please|can you|could you),? ){0,2}"
    r"(?:research(?::| on| into| about)?|do (?:some )?research (?:on|into|about))"
    r"\s+(?P<topic>\S.*)",
    re.IGNORECASE | re.DOTALL,
)

# "Research" as a noun, a topic that leans on the conversation, or a time: the agent makes sense of these.
_FOR_THE_AGENT = re.compile(
    r"^(?:is|was|has|had|can|will|takes|says|shows?|suggests?|finds?|proves?|indicates?|and|of|done|finished|went"
    r"|paper|proposal|project|meeting|group|team|assistant|grant|budget|report|notes?|seminar|call)\b"
    r"|^(?:it|this|that|them|these|those|him|her|more|again|the (?:first|second|third|last|same))\b"
    r"|\b(?:remind me|due|deadline|to-?do|my list|tomorrow|tonight|later|daily|weekly|monthly)\b"
    r"|\b(?:at \d|in \d+ (?:min|hour|day))"
    r"|\b(?:every|each|on|by|next) (?:\d|other|day|morning|evening|week|month|\w+day\b)",
    re.IGNORECASE,
)

_SCHEDULED_JOB = re.compile(
    r"(?P<when>.{3,80}?)[,:]? (?:please )?"
    r"(?P<prompt>(?P<verb>check|search|look (?:up|for)|find|fetch|compare|research)\b"
    r".*\b(?:tell me|let me know|send me|notify me|alert me)\b.*)",
    re.IGNORECASE | re.DOTALL,
)


def read_job(text: str, now: datetime, day_first: bool | None) -> Research | ScheduleJob | None:
    """Reads a request for research or for a scheduled job, if it is plain enough for code."""
    match = _RESEARCH.fullmatch(text)
    topic = re.sub(r"(?i)(?:,? (?:for me|please)){1,2}$", "", match["topic"].rstrip(" .!")) if match else ""
    return Research(topic) if topic and not _FOR_THE_AGENT.search(topic) else read_schedule(text, now, day_first)


def read_schedule(text: str, now: datetime, day_first: bool | None) -> ScheduleJob | None:
    """Reads a scheduled job: a time, followed by something to look up and report."""
    if not (match := _SCHEDULED_JOB.fullmatch(text)):
        return None
    try:
        read(match["when"], now, day_first)
    except Unreadable:
        return None
    return ScheduleJob(match["when"], match["prompt"], is_research=match["verb"].lower() == "research")
