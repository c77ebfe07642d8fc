"""Ending, moving and reopening one occurrence, and no other. Pure; `now` is in the person's zone."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actions.todos.occurrences import deadlines, goals
from actions.todos.occurrences.timeline import JUST_BEFORE, Occurrence, of_alarm, own_reminders, ringing
from store.kinds.alarms import DEADLINE, Alarm, Ending, Outcome
from store.kinds.todos import Todo
from store.record import Address
from when import Schedule
from when.zones import locate, wall_clock

GAPS_KEPT = timedelta(days=2)  # a new zone can bring a time that has passed ahead again


def _repeat_of(todo: Todo, occurrence: Occurrence) -> Alarm | None:
    if occurrence.has_ended and not occurrence.planned:  # it was a single time, whose id a repeat may have taken since
        return None
    return next((each for each in todo.alarms if each.id == occurrence.reminder and each.schedule.repeats), None)


def _holder_of(todo: Todo, occurrence: Occurrence) -> Alarm | None:
    """The alarm that rings an occurrence: a single one, or else its repeat."""
    singles = (each for each in todo.alarms if each.id == occurrence.reminder and not each.schedule.repeats)
    return next((each for each in singles if each.instead_of == occurrence.planned), _repeat_of(todo, occurrence))


def _swapped(todo: Todo, old: Alarm, *new: Alarm) -> Todo:
    return todo.but(alarms=[alarm for each in todo.alarms for alarm in (new if each is old else (each,))])


def noted(todo: Todo, occurrence: Occurrence, state: Ending | None, now: datetime) -> Todo:
    """The to-do with a note of how the occurrence ended, for the commit to file. None takes an ending back."""
    if todo.goal:  # any days will do, so none is ever missed
        todo = goals.counted(todo, occurrence, now, is_done=state == "done")
        state = "skipped" if state == "missed" else state
    planned, repeat = occurrence.planned, _repeat_of(todo, occurrence)
    if occurrence.reminder == DEADLINE and planned:
        return deadlines.with_outcome(todo, planned, occurrence.due, state, now)
    wall = wall_clock(planned, ZoneInfo(repeat.schedule.zone)) if repeat and planned else None
    outcome = Outcome(reminder=occurrence.reminder, planned=planned, due=occurrence.due, wall=wall, state=state, at=now)
    return todo.but(outcomes=(*todo.outcomes, outcome))


def with_gap(alarm: Alarm, moment: datetime, now: datetime) -> Alarm:
    """The alarm without its ring at that moment.

    The schedule records the gap, so that views, exports and new zones keep it.
    """
    schedule, zone = alarm.schedule, ZoneInfo(alarm.schedule.zone)
    still_ahead = (wall for wall in schedule.skipped if wall > wall_clock(now - GAPS_KEPT, zone))
    schedule = replace(schedule, skipped=(*still_ahead, wall_clock(moment, zone))) if schedule.repeats else schedule
    is_next = alarm.next_at and alarm.next_at.timestamp() == moment.timestamp()
    return alarm.but(schedule=schedule, next_at=schedule.after(moment) if is_next else alarm.next_at)


def _taken_out(todo: Todo, occurrence: Occurrence, now: datetime) -> Todo:
    """The to-do with that occurrence neither ringing nor waiting for an answer any more."""
    if occurrence.has_ended or not (alarm := _holder_of(todo, occurrence)):
        return todo
    if occurrence.state == "upcoming":
        return _swapped(todo, alarm, *(() if alarm.instead_of else (with_gap(alarm, occurrence.due, now),)))
    snooze = None if alarm.unanswered == todo.unanswered else todo.snoozed_until
    return _swapped(todo, alarm, *(() if alarm.instead_of else (alarm.but(unanswered=None),))).but(snoozed_until=snooze)


def answered(todo: Todo, state: Ending, now: datetime) -> Todo:
    """The to-do with no ring waiting for an answer.

    What rang last ends as `state`, and anything before it as missed.
    """
    waiting = ringing(todo.but(snoozed_until=None))
    for each in reversed(waiting) if todo.is_done_in_parts else ():
        todo = noted(todo, each, state if each.due == waiting[0].due else "missed", now)
    alarms = [alarm.but(unanswered=None) for alarm in todo.alarms if alarm.next_at or not alarm.instead_of]
    return todo.but(alarms=alarms, snoozed_until=None)


def finished(todo: Todo, now: datetime) -> Todo:
    """The to-do marked done as a whole, which ends any repeat."""
    if (series := todo.deadline_series) and todo.deadline and (todo.unanswered or todo.deadline <= now):
        todo = deadlines.with_outcome(todo, series.planned, todo.deadline, "done", now)
    return answered(todo, "done", now).but(status="done", done_at=now)


def next_turn(todo: Todo) -> Todo:
    """The chore passed to the next member, if members take turns at it."""
    if not todo.whose_turn:
        return todo
    turns, swap = (*todo.turns[1:], todo.turns[0]), todo.swap
    if swap:
        swap = swap.but(usual=(*swap.usual[1:], swap.usual[0]), turns_left=swap.turns_left - 1)
        turns, swap = (turns, swap) if swap.turns_left else (swap.usual, None)
    return todo.but(turns=turns, swap=swap, address=Address.private(turns[0].user))


def ended(todo: Todo, occurrence: Occurrence, state: Ending, now: datetime) -> Todo:
    """The to-do with one occurrence done, skipped or missed. It closes when that leaves nothing to come."""
    if occurrence.has_ended:  # only the record of it is put right
        return todo if state == occurrence.state else noted(todo, occurrence, state, now)
    if occurrence.reminder != DEADLINE:
        after = _ring_ended(todo, occurrence, state, now)
    elif not (series := todo.deadline_series) or not occurrence.planned:
        return finished(todo, now)
    elif occurrence.planned == series.planned:
        after = deadlines.moved_on(answered(todo, state, now), now, state)
    else:
        after = noted(deadlines.without_later(todo, occurrence.planned, now), occurrence, state, now)
    if state != "done" or not todo.is_done_in_parts:
        return after
    return (next_turn(after) if after.is_open and todo.repeats else after).but(done_at=now)


def _ring_ended(todo: Todo, occurrence: Occurrence, state: Ending, now: datetime) -> Todo:
    repeat = _repeat_of(todo, occurrence)
    restarts = repeat if repeat and repeat.schedule.from_completion and state == "done" else None
    is_last_rung = occurrence.state == "rang" and occurrence.due in (todo.unanswered, todo.snoozed_until)
    if is_last_rung and todo.is_done_in_parts:
        after = answered(todo, state, now)
    elif restarts:  # it is on record for when it was done, since the next one may fall on the day that it had
        after = noted(todo, of_alarm(restarts, now, "done"), state, now)
    else:
        after = noted(_taken_out(todo, occurrence, now), occurrence, state, now)
    if restarts:
        schedule = restarts.schedule.restarted(now)
        alarms = [each for each in after.alarms if each.id != restarts.id or not each.instead_of]
        anew = {"schedule": schedule, "next_at": schedule.after(now)}
        after = after.but(alarms=[each.but(**anew) if each.id == restarts.id else each for each in alarms])
    if any(alarm.next_at or alarm.unanswered for alarm in after.alarms):
        return after
    if state == "done" and (todo.repeats or not todo.deadline):
        return after.but(status="done", done_at=now, outcomes=after.outcomes if todo.is_done_in_parts else ())
    return after.but(status="archived", done_at=now) if todo.repeats else after


def moved(todo: Todo, occurrence: Occurrence, to: datetime, now: datetime) -> Todo:
    """The to-do with one occurrence due at another time, even if that had ended. Its repeat goes on as before."""
    if occurrence.has_ended:
        todo = noted(todo, occurrence, None, now)
    elif to.timestamp() == occurrence.due.timestamp():
        return todo
    if occurrence.reminder == DEADLINE and occurrence.planned:
        is_current = todo.deadline_series and todo.deadline_series.planned == occurrence.planned
        todo = answered(todo, "missed", now) if is_current else todo
        return deadlines.due_at(todo, occurrence.planned, to.astimezone(UTC), now)
    holder = _holder_of(todo, occurrence)
    fixed_zone, todo = bool(holder and holder.fixed_zone), _taken_out(todo, occurrence, now)
    single = Alarm(id=occurrence.reminder, schedule=Schedule.once(to), next_at=to, fixed_zone=fixed_zone)
    if not occurrence.planned:
        spent = _holder_of(todo, occurrence)
        return _swapped(todo, spent, single) if spent else todo.but(alarms=[*todo.alarms, single])
    repeat = _repeat_of(todo, occurrence)
    if (
        repeat
        and occurrence.planned == to
        and (back := _without_gap(repeat, wall_clock(to, ZoneInfo(repeat.schedule.zone)), now))
    ):
        return _swapped(todo, repeat, back)
    then = repeat.schedule.after(to - JUST_BEFORE) if repeat and repeat.next_at and repeat.next_at <= to else None
    if then and then.timestamp() == to.timestamp():  # it rings then anyway, and one ring cannot be answered twice
        return noted(todo, occurrence, "skipped", now)
    return todo.but(alarms=[*todo.alarms, single.but(instead_of=occurrence.planned)])


def _without_gap(repeat: Alarm, wall: datetime, now: datetime) -> Alarm | None:
    """The repeat with the skipped ring at `wall` put back. None unless there is such a ring, and it lies ahead."""
    schedule = replace(repeat.schedule, skipped=tuple(each for each in repeat.schedule.skipped if each != wall))
    at = locate(wall, ZoneInfo(schedule.zone))
    ring = schedule.after(at - JUST_BEFORE)
    if schedule == repeat.schedule or at <= now or not ring or ring.timestamp() != at.timestamp():
        return None
    return repeat.but(schedule=schedule, next_at=min(at, repeat.next_at or at))


def reopened(todo: Todo, occurrence: Occurrence, wall: datetime | None, now: datetime) -> Todo:
    """The to-do with an ended occurrence open again.

    An occurrence that a later ring has overtaken is missed. `wall` is that of its outcome.
    """
    planned, is_ahead = occurrence.planned, occurrence.due > now
    if occurrence.reminder == DEADLINE and planned and (series := todo.deadline_series):
        following = series.schedule.after(planned)
        if not is_ahead and following and following.astimezone(UTC) <= now:
            return ended(todo, occurrence, "missed", now)
        return moved(todo, occurrence, occurrence.due, now)
    repeat = _repeat_of(todo, occurrence)
    if repeat and wall and occurrence.due == planned and (back := _without_gap(repeat, wall, now)):
        return _swapped(noted(todo, occurrence, None, now), repeat, back)
    if is_ahead:
        return moved(todo, occurrence, occurrence.due.astimezone(now.tzinfo), now)
    is_overtaken = todo.unanswered or any(
        (later := each.schedule.after(occurrence.due)) and later.astimezone(UTC) <= now for each in own_reminders(todo)
    )
    if is_overtaken or not (holder := _holder_of(todo, occurrence)):
        return ended(todo, occurrence, "missed", now)
    todo = noted(todo, occurrence, None, now).but(rang_at=now)
    if planned in (None, occurrence.due):
        return _swapped(todo, holder, holder.but(unanswered=occurrence.due))
    once = Schedule.once(occurrence.due.astimezone(now.tzinfo))
    single = Alarm(id=holder.id, schedule=once, next_at=None, unanswered=occurrence.due, instead_of=planned)
    return todo.but(alarms=[*todo.alarms, single])
