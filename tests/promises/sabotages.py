"""Puts known faults back, one at a time, and shows that the search finds each. `scripts/search --sabotage` runs it."""

import inspect
import os
import re
import textwrap

import pytest

from actions.consent import holding
from actions.household import handovers, recipients
from actions.todos import filing, list_names
from actions.todos.times import new_clock
from bot.api import occurrence_requests
from store.changes import Changes
from store.server import backup

MOST_STEPS = 10_000

# By name: what the search must say, and the edits that put the fault back, each a function with its old and new text.
SABOTAGES = {
    "a ring goes only to the stored chat": (
        "A ring reaches nobody",
        (recipients.recipients_of, "    yield record.address\n", "    yield record.address\n    return\n"),
        (filing.in_space, "turns=(), address=context.address", "turns=()"),
    ),
    "a merge or the model shares with no tap": (
        "Private things leak",
        (holding.hold_if_risky, "effect.shared and not", "False and not"),
    ),
    "a shared list catches what is added to its private namesake": (
        "Private things leak",
        (list_names.lists_called, "!= is_ours", "== is_ours"),
    ),
    "a restore brings back what was withdrawn": (
        "Access comes back",
        (backup.restore, "if key.startswith(starts)", "if False"),
    ),
    "Approve deletes what came after the card": (
        "What runs is not the card",
        (holding.carry_out, "_places(await effect_of(context, trial)) <= _places(agreed)", "True"),
    ),
    "Accept brings what was not offered": (
        "What runs is not the card",
        (handovers._is_as_shown, "shown == version_of(todos)", "True"),
    ),
    "a change to an occurrence acts on the one that rang": (
        "The wrong occurrence",
        (
            occurrence_requests.stage_occurrence_change,
            "_apply(turn, todo, occurrence,",
            "_apply(turn, todo, [*named.timeline.ringing(todo), occurrence][0],",
        ),
    ),
    "a new zone drops or repeats that day's ring": (
        "Time moves",
        (new_clock.alarm_in_zone, "same_wall(alarm.next_at, old, new)", "schedule.after(now) or alarm.next_at"),
    ),
    "the commit does not check what the decision read": (
        "A receipt means it is stored|on no shared list",
        (Changes.commit, "if edits else []", "if False else []"),
    ),
}


def rewrite(monkeypatch, function, old, new):
    """Changes the function itself, so that every module that has imported it gets the fault."""
    source, defined = textwrap.dedent(inspect.getsource(function)), {}
    assert source.count(old) == 1, f"{function.__name__} has changed, so this sabotage needs rewriting."
    exec(source.replace(old, new), function.__globals__, defined)
    monkeypatch.setattr(function, "__code__", defined[function.__name__].__code__)


@pytest.mark.timeout(0)
@pytest.mark.parametrize("name", SABOTAGES)
def test_the_search_finds_it(search, monkeypatch, name):
    finding, *edits = SABOTAGES[name]
    for edit in edits:
        rewrite(monkeypatch, *edit)
    with pytest.raises(AssertionError) as caught:
        search.run(os.environ.get("SEARCH_SEED", "1"), MOST_STEPS)
    assert re.search(finding, str(caught.value)), caught.value
    print(f"\n{name}: found after {search.made.total():,} steps. {str(caught.value)[:150]}")
