"""What a file in `vocabularies/` says about its language."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from phrases.quick_add.doubts import DoubtSigns

Rules = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]  # patterns and their replacements


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    """The words and patterns of one language.

    Patterns ignore case and accents. In a table, "|" parts the spellings of one entry.
    """

    common: str  # its commonest words, by which a text is known to be in it

    # Times
    numbers: str  # 0 to 20, then 30 to 90 in tens
    ordinals: str  # patterns, from the first on
    more_numbers: dict[str, int] = field(default_factory=dict)
    number_joiner: str = ""  # the "y" of "treinta y uno"
    ordinal_ending: str  # after digits
    weekdays: str  # from Monday
    short_weekdays: str  # these may be other words too
    months: str
    words: dict[str, str]  # English, and the words for it. `translated/times.py` lists the English with a special use
    rules: Rules = ()  # rewrite a time once its numbers are digits; English is in capitals
    twenty_four_hours: bool = True  # "8:00" is the morning
    also_a_word: str = "(?!)"  # time words that may begin a thing's name, as "segunda" does in "segunda dose"
    also_a_count: str = "(?!)"  # two words, accents as typed, that are an hour or a count: "comprar as duas"
    also_an_adjective: str = "(?!)"  # words for a repeat that may describe the noun before them: "informe mensual"
    also_a_name: str = "(?!)"  # time words that, with a capital, may be a person: "chiamare Domenica"

    spans: tuple[str, ...]  # "from {start} to {end}", for hours
    at: str  # writes one hour of a span, with {}

    # Requests
    courtesies: str  # that may open a request
    please: str  # that may stand anywhere
    remind: tuple[str, ...]  # whole requests; each "…" is task or time
    wake: tuple[str, ...]
    make: str  # "set", before a noun
    make_last: str = "(?!)"  # the same at the end of the sentence
    a: str
    the: str
    my: str  # before a reminder that exists
    reminder: str
    alarm: str
    timer: str
    named: str  # "called", before a timer's name
    changes: str  # words for stopping or changing an alarm

    # What may stand around a request
    conjunction: str  # "and"
    nag: str  # "keep on at me"
    nag_last: str = "(?!)"  # closes it, after any interval
    every: str  # opens that interval
    until: str  # opens a clause after `nag`: "until I"
    until_done: str  # a whole such clause, which asks for nagging by itself
    important: str
    it_is: str
    due: str  # before a deadline
    due_last: str  # after one
    notice: str  # how long before, with {length}
    remind_other: str  # before the task, with {name}
    name_endings: tuple[tuple[str, str], ...] = ()  # each may give back a name that `remind_other` has inflected
    tell_me: str  # "and tell me if it is not done"

    # Tasks
    must: str  # "I have to", before a task with no request
    there_is: str  # after the time that a note opens with: the "is" of "tomorrow is bin day"
    signs: DoubtSigns
    linkers: str  # that lead from the request to its task
    this: str  # in place of a task, for the message that is replied to
    starts_a_task: str  # other words, such as an infinitive, that cannot carry on a time
    prepositions: str  # and whatever else cannot end a task
    tidy: tuple[tuple[str, str], ...] = ()  # rewrite the task as one would put it on a list
    needs_the_model: str  # a condition, a question, a vague time, or a word that points at something else
    # Times that the words above do not read: feasts, meals, "quarterly". Where the task does not begin as one
    # should, its first words are such a time, though no list has them.
    unread_times: str
    not_slips: str = ""  # everyday words that are one letter away from a time word

    # Lists
    add: tuple[str, ...]  # with the group `things`, and {list}
    lists: tuple[str, ...]  # with the group `name`, where there is one
    show: str  # before a list
    shopping: tuple[str, str]  # the usual name of the shopping list, and a pattern for all its names
    to_dos: str  # names of the to-do list itself
    some: str = "(?!)"  # dropped before a thing

    # The city question
    lives_in: str = "(?!)"  # before a place's name
    place_endings: tuple[tuple[str, str], ...] = ()  # each may give back a name that `lives_in` has inflected

    @property
    def reminding(self) -> str:
        """A pattern for the words that open a request for a reminder."""
        return "|".join(frame.partition(" …")[0] for frame in self.remind if frame.endswith("…"))
