"""The verdict. It rests on what Telegram and the outside server saw and on each person's /export, and on no
counter, queue or journal of Keepword's own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from benchmarks.soak.errands import KNOWN, MARK, Errand
from tests.doubles.telegram import Shown

CLOCK_SLACK_SECONDS = 0.1
POSTS_ALLOWED = {"done": {1}, "denied": {0}, "failed": {0}, "unknown": {0, 1}}


@dataclass(frozen=True)
class Stored:
    """A to-do in someone's export."""

    user: int
    task: str
    status: str


def handled_once(errand: Errand, stored: list[Stored]) -> Iterator[str]:
    # A repeated delivery is the same message again. A second handling has other words or other buttons.
    versions = {(shown.text, str(shown.rows)) for shown in errand.replies}
    if not versions:
        yield "got no reply"
    elif len(versions) > 1 or len(stored) > 1 or errand.replies[0].text.startswith(KNOWN):
        yield "was handled more than once"
    if errand.tapped_at is not None and not errand.tap_confirmed:
        yield f"got no answer to {errand.tap}"
    if any(shown.chat != errand.user for shown in errand.seen) or any(todo.user != errand.user for todo in stored):
        yield "reached another person"


def receipt_true(errand: Errand, stored: list[Stored]) -> Iterator[str]:
    confirmed = errand.tap if errand.tap_confirmed else ""
    if confirmed == "Undo" or errand.kind in ("question", "action") or not errand.replies:
        if stored:
            yield "is stored, though no receipt stands for it"
        return
    for receipt in errand.replies:
        if not any(todo.task in receipt.text for todo in stored):
            yield "has a receipt, but is not stored"
    if any((todo.status == "done") != (confirmed == "Done") for todo in stored):
        yield "is not in the state that the person was shown"


def reminder_sent(errand: Errand, _: list[Stored]) -> Iterator[str]:
    if errand.kind == "reminder" and not errand.rings:
        yield "never rang"
    if any(ring.at < errand.due - CLOCK_SLACK_SECONDS for ring in errand.rings):
        yield "rang early"


def action_at_most_once(errand: Errand, _: list[Stored]) -> Iterator[str]:
    if len(errand.posts) > 1:
        yield f"ran {len(errand.posts)} times"
    if errand.posts and (errand.tap != "Approve" or errand.tapped_at is None or errand.posts[0] < errand.tapped_at):
        yield "ran without approval"
    for outcome in errand.outcomes:
        if len(errand.posts) not in POSTS_ALLOWED[outcome]:
            yield f"is shown as {outcome}, but the server had {len(errand.posts)} requests"


RULES: dict[str, Callable[[Errand, list[Stored]], Iterator[str]]] = {
    "Every message handled once": handled_once,
    "Every receipt true": receipt_true,
    "Every reminder sent": reminder_sent,
    "No approved action run twice": action_at_most_once,
}


def breaches(errands: Iterable[Errand], todos: Iterable[Stored]) -> dict[str, list[str]]:
    """For each rule, what broke it."""
    by_mark: dict[str, list[Stored]] = {}
    for todo in todos:
        for mark in MARK.findall(todo.task):
            by_mark.setdefault(mark, []).append(todo)
    found: dict[str, list[str]] = {name: [] for name in RULES}
    for errand in errands:
        for name, rule in RULES.items():
            complaints = dict.fromkeys(rule(errand, by_mark.get(errand.mark, [])))
            found[name] += [f"“{errand.text}” {complaint}" for complaint in complaints]
    return found


def deliveries(errands: Iterable[Errand]) -> tuple[int, int]:
    """How many receipts, answers, cards and reminders were delivered, and how many of those were repeats."""

    def sent(messages: list[Shown]) -> int:
        return sum(shown.method == "sendMessage" for shown in messages)

    copies = Counter(sent(messages) for errand in errands for messages in (errand.replies, errand.rings))
    total = sum(count * times for count, times in copies.items())
    return total, total - (copies.total() - copies[0])
