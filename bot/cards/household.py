"""Members, shared lists, reminders for others and groups, in words."""

from datetime import datetime, timedelta

from markupsafe import Markup

from actions.household.errands import name_of, say_errand
from bot.cards import todos
from bot.cards.buttons import bold, italic, lines, page_of
from bot.cards.receipts import ReceiptLine
from store.changes import Edit
from store.kinds.alarms import DEADLINE, Outcome
from store.kinds.household import Errand
from store.kinds.lists import TodoList
from store.kinds.people import Member
from store.kinds.todos import Todo
from wording.catalogue import N_, _, ngettext
from wording.text import clip, old_to_new
from wording.times import show_duration, show_time

DAYS_NAMED = 7
TODOS_NAMED = 10

OWNER_ONLY = N_("Only the owner can invite and remove people.")
PRIVATE_ONLY = N_("Ask me that in our private chat.")
INVITE_IN_TELEGRAM = N_("Send /invite to me in Telegram.")
LINK_WITHDRAWN = N_("That link no longer works.")
LINK_GONE = N_("That link was used already, or has expired. /household shows who has joined.")
NOT_A_MEMBER = N_("They are not in the household any more.")
KEPT = N_("Nobody was removed.")
YOU_WERE_REMOVED = N_("The owner has removed you from this assistant. Your reminders will no longer ring.")
NO_SHARED_LISTS = N_("No list is shared yet. Try /share shopping.")
WHICH_LIST = N_("Which list? For example: /unshare shopping")
NO_ERRANDS = N_("You have no open reminders for others.")
DROPPED = N_("No reminder was set.")


def full_name(member: Member) -> str:
    return name_of(member) + (f" (@{member.username})" if member.name and member.username else "")


def household(members: list[Member], owner: int | None, lists: list[TodoList]) -> Markup:
    people = (
        "• " + (_("{name}, owner", name=full_name(each)) if each.user == owner else full_name(each)) for each in members
    )
    shared = _("Shared lists: {names}. /share shows them.", names=", ".join(sorted(each.name for each in lists)))
    return lines(bold(_("🏠 Household")), *people, "", shared if lists else NO_SHARED_LISTS())


def invitation(link: str, lasts: timedelta) -> Markup:
    terms = _("It admits the first person who opens it, within {length}.", length=show_duration(lasts))
    return lines(
        bold(_("Send them this link")), link, terms, _("They get their own private memory, and see the shared lists.")
    )


def removable(members: list[Member]) -> Markup:
    return lines(bold(_("Remove whom?")), *(f"{number}. {full_name(each)}" for number, each in enumerate(members, 1)))


def removal_question(member: Member) -> Markup:
    return lines(
        _("Remove {name}?", name=bold(full_name(member))),
        _("Their reminders stop. What they saved is kept in case you invite them again, unless you erase it."),
    )


def listed_in_settings(member: Member) -> str:
    return _(
        "{name} is listed in TELEGRAM_ALLOWED_USERS. Take {id} out of it and restart me.",
        name=name_of(member),
        id=member.user,
    )


def removed(member: Member, *, erased: bool) -> Markup:
    name = bold(full_name(member))
    return lines(
        _("Removed: {name}. What they saved is erased.", name=name) if erased else _("Removed: {name}", name=name)
    )


def live_list(name: str, numbered: list[tuple[int, Todo]], left: int, page: int, pages: int, now: datetime) -> Markup:
    """A page of a shared list, with ticked items struck through."""
    title = bold(f"👥 {name[0].upper()}{name[1:]}") + " · " + ngettext("{count} item left", "{count} items left", left)
    rows, section = list[str](), None
    for number, todo in numbered:
        if section != (section := todo.section) and section:
            rows += ["", bold(clip(section, todos.LONGEST_ASIDE))]
        shown = todo.but(task=f"↳ {todo.task}") if todo.parent else todo
        ticked = Markup("{}. <s>{}</s>").format(number, clip(shown.task, todos.LONGEST_TASK_IN_LIST))
        rows.append(todos.row(number, shown, now, with_list=False) if todo.is_open else ticked)
    hint = italic(_("Say “add … to the {name} list”.", name=name))
    return lines(title + page_of(page, pages), *(rows or [hint]))


def no_longer_shared(name: str) -> str:
    return _("The list {name} is no longer shared.", name=name)


def list_archived(name: str) -> str:
    return _("The list “{name}” is archived.", name=name)


def _bullets(found: list[Todo], notes: dict[str, str] | None = None) -> Markup:
    rest = _("and {count} more", count=len(found) - TODOS_NAMED) if found[TODOS_NAMED:] else None
    named = ([clip(todo.task, 80), (notes or {}).get(todo.id)] for todo in found[:TODOS_NAMED])
    return lines(*("• " + " · ".join(filter(None, each)) for each in named), rest)


def reminders_kept(name: str, kept: list[Todo]) -> Markup:
    return lines(
        no_longer_shared(name), _("Your reminders from it are now yours alone, and still ring:"), _bullets(kept)
    )


def reminders_silenced(by: Member, silenced: list[Todo], skipped: dict[str, list[Outcome]], now: datetime) -> Markup:
    """Tells a member that another's change to a shared list has stopped their reminders.

    `skipped` has, by a to-do's id, the occurrences that went where the others stay.
    """
    heading = _("⚠️ {name} changed this on a shared list, so it will not ring for you:", name=name_of(by))
    days = {
        id_: "; ".join(show_time(each.due, now, each.reminder != DEADLINE) for each in some[:DAYS_NAMED])
        + ("…" if some[DAYS_NAMED:] else "")
        for id_, some in skipped.items()
    }
    return lines(heading, _bullets(silenced, days))


def reminders_lost(by: Member, lost: list[Todo]) -> Markup:
    heading = _("⚠️ {name} took this off a shared list, so it will not ring for you:", name=name_of(by))
    return lines(heading, _bullets(lost))


def errand_subject(errand: Errand) -> str:
    return _("{task}, for {name}", task=errand.task, name=errand.member_name)


def errand_line(edit: Edit[Errand], now: datetime) -> ReceiptLine:
    subject = errand_subject(edit.record)
    if edit.before and edit.after:
        old, new = ([each.task, *say_errand(each, now), None] for each in (edit.before, edit.after))
        return ReceiptLine("change", subject, [old_to_new(a, b) for a, b in zip(old, new, strict=False) if a != b])
    return ReceiptLine("remind", subject, say_errand(edit.after, now)) if edit.after else ReceiptLine("delete", subject)


def errands(found: list[Errand], now: datetime) -> Markup:
    rows = (
        lines(f"{number}. {each.member_name}: {clip(each.task, 120)}", "     " + italic(say_errand(each, now)[0]))
        for number, each in enumerate(found, 1)
    )
    return lines(bold(_("Reminders for others")), *rows) if found else lines(NO_ERRANDS())


def which_time(errand: Errand) -> Markup:
    return lines(
        _("A reminder for {name}: {task}", name=errand.member_name, task=bold(errand.task)), _("Which did you mean?")
    )


def offered(errand: Errand, asker: str, todo: Todo, now: datetime) -> Markup:
    """Tells a member of a reminder that `asker` has set for them."""
    check = None
    if errand.check_at:
        check = _("{name} will be told if it isn't done by {time}.", name=asker, time=show_time(errand.check_at, now))
    heading = _("📨 {name} asked me to remind you: {task}", name=asker, task=bold(errand.task))
    return lines(heading, *todos.reminders(todo, now), check)


def withdrawn(task: str, asker: str) -> Markup:
    return lines(_("↩️ {name} took back the reminder: {task}", name=asker, task=bold(task)))


def you_declined(task: str, asker: str) -> Markup:
    return lines(_("🚫 Declined: {task}", task=bold(task)), _("I am telling {name}.", name=asker))


def answered(errand: Errand, answer: str) -> Markup:
    """Tells the asker that the other member has done, declined or reopened the errand."""
    headings = {
        "done": N_("✅ {name} has done it: {task}"),
        "declined": N_("🚫 {name} declined: {task}"),
        "open": N_("↩️ {name} reopened it: {task}"),
    }
    return lines(headings[answer](name=errand.member_name, task=bold(errand.task)))


def not_done(errand: Errand, now: datetime) -> Markup:
    """Tells the asker that the errand was not ticked off in time."""
    due = _("The reminder was for {time}.", time=show_time(errand.watched, now)) if errand.watched else None
    return lines(_("⚠️ {name} has not marked this done: {task}", name=errand.member_name, task=bold(errand.task)), due)
