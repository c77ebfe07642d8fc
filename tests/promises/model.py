"""Who may see what, and what must ring. It knows none of the actions' rules, only what each step allows."""

from collections import Counter
from datetime import UTC, timedelta
from itertools import takewhile

from actions.todos.occurrences.timeline import pending
from store.kinds.alarms import DEADLINE
from store.kinds.household import Handover
from store.kinds.todos import Todo
from store.record import HOUSEHOLD
from tests.harness import START
from tests.promises.stored import WORD, word_of, words_of
from tests.promises.world import MEMBERS

HORIZON = (START + timedelta(days=12)).astimezone(UTC)  # rings are followed up to here


class Sight:
    """The words that each space has been told. What was once seen cannot be taken back, so these only grow."""

    def __init__(self, world):
        self._world = world
        self.known = {space: set(world.stored.words.get(space, ())) for space in (HOUSEHOLD, *world.own_space.values())}

    def follow(self, step, before, after):
        world = self._world
        for todo in after.todos.values():
            if todo.space == HOUSEHOLD and (old := before.todos.get(todo.id)) and old.space != HOUSEHOLD:
                assert todo.id in step.shares, f"Private things leak: “{todo.task}” became shared."
                self.known[HOUSEHOLD] |= words_of([old])
        for space, words in step.tells.items():
            self.known[space] |= words
        for stored in (before, after):  # whoever is offered a to-do is shown it, as it is when they answer
            for offer in stored.all(Handover):
                if (todo := stored.todos.get(offer.id)) and todo.space in (offer.space, HOUSEHOLD):
                    self.known[world.own_space[offer.member]] |= words_of(stored.branch(todo))
        for user in filter(world.is_admitted, MEMBERS):
            self.known[world.own_space[user]] |= self.known[HOUSEHOLD]
        self.check_store(after)

    def check_store(self, stored):
        for space, words in stored.words.items():
            leaked = words - self.known.get(space, set())
            assert not leaked, f"Private things leak: {leaked} is stored in {space}."
            back = words & self._world.forgotten.get(space, set())
            assert not back, f"Access comes back: {back} was forgotten, and is stored in {space}."

    def check_shown(self, chat, text):
        leaked = set(WORD.findall(text)) - self.known[self._world.own_space[chat]]
        assert not leaked, f"Private things leak: {leaked} reached the chat {chat} in {text[:600]!r}"


def promised(todo, now):
    """The rings to come that the product shows for a to-do."""
    if todo.paused:
        return []
    ahead = takewhile(lambda each: each.due < HORIZON, pending(todo, now, now))
    times = {each.due for each in ahead if each.reminder != DEADLINE}
    if todo.is_open and todo.snoozed_until and todo.snoozed_until < HORIZON:  # an old card may snooze what has not rung
        times.add(todo.snoozed_until)
    return sorted(each for each in times if each > now)


class Rings:
    """When each to-do must ring: as a step has worked out, or else as the product has shown since it was retimed."""

    def __init__(self, world):
        self._world, self._then = world, world.bot.now
        self.due = {id_: promised(todo, world.bot.now) for id_, todo in world.stored.todos.items()}

    def follow(self, step, is_done, before, after, shown):
        now = self._world.bot.now
        rung = self._rung(shown)
        # A step that stops the clock a second short can bring a late ring, and then one that is on time.
        may_ring_again = {id_ for id_, times in self.due.items() if step.is_several and now in times}
        for id_, times in self.due.items():
            if times and times[0] <= now and id_ in after.todos and id_ not in step.retimes:
                todo, self.due[id_] = after.todos[id_], [each for each in times if each > now]
                if not (self._is_held(todo) or _waits_for_replies(todo, now)):
                    assert rung[id_], f"A ring reaches nobody: “{todo.task}” was due at {times[0]}."
        for id_, count in rung.items():
            if (old := before.todos.get(id_)) and id_ not in step.retimes:
                most = 2 if id_ in may_ring_again and old.wakes_at() < now else 1
                is_due = _may_wake(old, now) or _waits_for_replies(old, now)  # another trigger ends that wait
                assert is_due and count <= most, f"“{old.task}” rang early or twice."
        for todo in after.todos.values():
            is_bare = todo.is_open and not (todo.alarms or todo.deadline_series or todo.silent or todo.paused)
            if is_bare and todo.deadline and self._then < todo.deadline <= now and not self._is_held(todo):
                assert todo.rang_at, f"A ring reaches nobody: the deadline of “{todo.task}” has passed in silence."
        self._then = now
        for id_, todo in after.todos.items():
            if todo.goal:  # a tick may give it a week's rest, so only its next ring is promised
                self.due[id_] = promised(todo, now)[:1]
                continue
            if is_done and word_of(todo) in step.rings:
                expected = step.rings[word_of(todo)]
            elif id_ in step.retimes or id_ not in self.due or _comes_back(todo, before, now):
                expected = None
            elif todo is before.todos.get(id_):
                continue
            else:
                expected = self.due[id_]
            self.due[id_] = found = promised(todo, now)
            assert expected is None or found == expected, (
                f"The wrong occurrence: “{todo.task}” lost {sorted(map(str, {*expected} - {*found}))} "
                f"and gained {sorted(map(str, {*found} - {*expected}))}."
            )
        self.due = {id_: self.due[id_] for id_ in after.todos}

    def _is_held(self, todo):
        """A removed member's own reminders wait for their return."""
        return any(todo.space == self._world.own_space[user] and not self._world.is_admitted(user) for user in MEMBERS)

    def _rung(self, shown):
        """By id, how many rings reached a chat that may see the to-do, so that their buttons work."""
        found, world = Counter(), self._world
        for card in shown:
            data = [button.get("callback_data", "").split(":") for row in card.rows for button in row]
            if card.method == "sendMessage" and ("⏰" in card.text or "⏳" in card.text):
                for id_ in {parts[1] for parts in data if "snooze" in parts[0] or parts[0] == "wait-longer"}:
                    todo = world.stored.todos.get(id_)
                    found[id_] += todo is None or todo.space in world.spaces(card.chat)
        return +found


def check_changes(step, is_done, before, after, now):
    """Only the to-dos that a step is about change, and none is lost or doubled."""
    for id_, old in before.todos.items():
        new = after.todos.get(id_)
        assert new or id_ in step.deletes, f"{step.if_more_changes}: “{old.task}” has gone."
        if new is not old and (not new or _difference(old, new)) and not _may_change_by_itself(old, before, now):
            assert id_ in step.changes, f"{step.if_more_changes}: “{old.task}” changed: {_difference(old, new)}"
            assert is_done is not False, f"A refused request changed “{old.task}”: {_difference(old, new)}"
    words = Counter(word for todo in after.todos.values() if WORD.fullmatch(word := word_of(todo)))
    assert len(words) == words.total(), f"Stored twice: {words.most_common(1)}"
    assert len(after.todos) == len(after.all(Todo)), "One id is in two spaces."


def _waits_for_replies(todo, now):
    """A late ring that a reply would call off waits a moment for the messages that Telegram has kept."""
    return bool(todo.check and now < todo.wakes_at() <= now + timedelta(seconds=20))


def _comes_back(todo, before, now):
    """A finished subtask is open again, with new dates, when its parent's round has passed."""
    parent = before.todos.get(todo.parent)
    was_finished = todo.is_open and not before.todos[todo.id].is_open
    return bool(was_finished and parent and _may_change_by_itself(parent, before, now))


def _may_wake(todo, now):
    """A deadline with no reminder rings on its day, or the evening before."""
    is_near = todo.rings_by_default and todo.deadline - timedelta(days=2) <= now
    return bool(is_near or (todo.wakes_at() and todo.wakes_at() <= now))


def _may_change_by_itself(todo, stored, now):
    parent = stored.todos.get(todo.parent)
    return _may_wake(todo, now) or (parent and _may_change_by_itself(parent, stored, now))


def check_receipts(seat, before, after, shown):
    """A receipt for one's own change on a shared list says that it is shared."""
    for card in shown:
        if card.chat == seat.chat and (card.button("Undo") or "Undone" in card.text):
            named = [todo for todo in after.todos.values() if word_of(todo) in card.text]
            if any(todo.space == HOUSEHOLD != getattr(before.todos.get(todo.id), "space", None) for todo in named):
                assert "hared" in card.text, f"Private things leak: no word of sharing in {card.text!r}"


def _difference(old, new):
    """What it stores of its list is only a copy, which any write may bring up to date."""
    copies = ("list_name", "on_checklist")
    return new and {name: (was, now) for name, was in old if (now := getattr(new, name)) != was and name not in copies}
