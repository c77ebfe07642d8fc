"""Each rule of the ledger, against evidence that breaks it."""

import pytest

from benchmarks.soak.errands import Errand
from benchmarks.soak.ledger import Stored, breaches, deliveries
from tests.doubles.telegram import Shown


def shown(text, button=None, data="1", chat=1, at=10):
    rows = [[{"text": button, "callback_data": data}]] if button else []
    return Shown("sendMessage", chat, 1, text, [], rows, at)


def errand(kind, *seen, **fields):
    return Errand("kx1", kind, 1, seen=list(seen), tapped_at=5 if "tap" in fields else None, **fields)


def complaints(one, *stored):
    return [breach.partition("” ")[2] for found in breaches([one], stored).values() for breach in found]


ADDED, SET = shown("📝 Added: parcel kx1", "Undo"), shown("📝 Reminder set: parcel kx1", "Undo")
RING, CARD = shown("⏰ parcel kx1", "Snooze"), shown("❓ Approve this? kx1", "Deny")
DONE, UNKNOWN = shown("✅ Approved and done"), shown("⚠️ Approved, outcome unknown")
PARCEL = Stored(1, "parcel kx1", "not started")


@pytest.mark.parametrize(
    ("one", "stored", "complaint"),
    [
        (errand("item"), [], "got no reply"),
        (errand("item", ADDED, shown(ADDED.text, "Undo", "2")), [PARCEL], "was handled more than once"),
        (errand("item", ADDED), [PARCEL, PARCEL], "was handled more than once"),
        (errand("item", shown("Nothing changed: parcel kx1")), [PARCEL], "was handled more than once"),
        (errand("question", shown("Thoughts take1"), shown("Thoughts take2")), [], "was handled more than once"),
        (errand("item", ADDED, tap="Undo"), [PARCEL], "got no answer to Undo"),
        (errand("item", ADDED), [Stored(2, "parcel kx1", "not started")], "reached another person"),
        (errand("item", ADDED), [Stored(1, "parcel kx11", "not started")], "has a receipt, but is not stored"),
        (errand("item", ADDED, shown("↩️ Undone"), tap="Undo"), [PARCEL], "is stored, though no receipt stands for it"),
        (errand("reminder", SET, RING, shown("✅ Done"), tap="Done"), [PARCEL], "is not in the state"),
        (errand("reminder", SET), [PARCEL], "never rang"),
        (errand("reminder", SET, RING, due=11), [PARCEL], "rang early"),
        (errand("action", CARD, UNKNOWN, tap="Approve", posts=[6, 7]), [], "ran 2 times"),
        (errand("action", CARD, DONE, tap="Approve", posts=[4]), [], "ran without approval"),
        (errand("action", CARD, shown("Denied, and not done"), tap="Deny", posts=[6]), [], "ran without approval"),
        (errand("action", CARD, DONE, tap="Approve"), [], "is shown as done, but the server had 0 requests"),
    ],
)
def test_a_breach_is_named(one, stored, complaint):
    assert complaints(one, *stored)[0].startswith(complaint)


def test_a_repeated_delivery_is_counted_and_is_no_breach():
    repeated = errand("reminder", SET, SET, RING, RING, RING)
    assert complaints(repeated, PARCEL) == []
    assert deliveries([repeated, errand("item", ADDED), errand("item")]) == (6, 3)


@pytest.mark.parametrize("posts", [[], [6]])
def test_an_unknown_outcome_may_or_may_not_have_happened(posts):
    assert complaints(errand("action", CARD, UNKNOWN, tap="Approve", posts=posts)) == []
