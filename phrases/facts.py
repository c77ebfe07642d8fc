"""What the claim guard and the small-model path need to know of a message that went to the agent."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from phrases import cues
from phrases.folding import fold, pattern
from phrases.guessing import guess_language
from phrases.intents import ChangeSeries, Delete, Done, HandOver, Jot, Move, Remember, Writes
from phrases.jots import small_talk
from phrases.quick_add.english.courtesies import POLITE_OPENING
from phrases.quick_add.english.tasks import names_a_time
from phrases.quick_add.items import Add
from phrases.quick_add.read import foreign_time
from phrases.quick_add.translated.language import Language
from phrases.quick_add.translated.vocabulary import language_codes, language_of
from phrases.reading import Understanding, read
from phrases.situation import Focus, Situation
from store.model_notes import for_people
from wording.catalogue import ENGLISH, current_locale

MOST_CLAUSES = 40
LONGEST_CLAUSE = 300

_CLAUSE = re.compile(r"(?:^|[.!?,:] )\W{0,3}")
_SENTENCE = re.compile(r"[^.!?]+(?:\.(?=\w)[^.!?]+)*[.!?]*")


def _stores_something(intent: object) -> bool:
    if isinstance(intent, Jot):  # with no model even a remark may be kept, so it takes an errand's wording or a time
        return not intent.may_be_a_change or any(item.times or item.due for item in intent.items)
    # Any remark in the past reads as Done, so that is left to `change_wanted`.
    return isinstance(intent, Add | Writes) and not isinstance(intent, Done)


@dataclass(frozen=True)
class Facts:
    """What a message asks for, as questions with short answers.

    Each answer is worked out on first use: from the shared reading, or else from hints in the wording.
    """

    request: str  # as the model gets it
    now: datetime
    day_first: bool | None = None

    @cached_property
    def typed(self) -> str:
        """The person's own words, without what they passed on."""
        return for_people(self.request.partition("<outside>")[0])

    @cached_property
    def language(self) -> str | None:
        """The code of the message's language. None if the words are too few to tell, or in none of the seven."""
        return guess_language(self.typed)

    @property
    def is_english(self) -> bool:
        return self.language == ENGLISH

    @cached_property
    def _reading(self) -> Understanding:
        return read(self.typed, self.language or current_locale().language, Situation(self.now, self.day_first))

    def _reads_as(self, *kinds: type) -> bool:
        return any(isinstance(intent, kinds) for intent in self._reading.intents)

    @cached_property
    def _text(self) -> str:
        return self.typed.lower().replace("’", "'").replace("\n", ". ")

    @cached_property
    def _languages(self) -> list[Language]:
        """The languages besides English that the message may be in."""
        return list(filter(None, map(language_of, () if self.is_english else language_codes())))

    def _clauses(self, text: str) -> list[str]:
        """The text from the start of each clause, with and without the courtesies that open it."""
        found = []
        for start in list(_CLAUSE.finditer(text))[:MOST_CLAUSES]:
            found.append(clause := text[start.end() : start.end() + LONGEST_CLAUSE])
            openings = (pattern(rf"(?:(?:{each.courtesies}|{each.please}),? )+") for each in self._languages)
            matches = (POLITE_OPENING.match(clause), *(opening.match(fold(clause)) for opening in openings))
            found += [clause[match.end() :] for match in matches if match]
        return found

    @cached_property
    def _all_clauses(self) -> list[str]:
        return self._clauses(self._text)

    def _opens_with(self, cue: re.Pattern[str]) -> bool:
        return any(map(cue.match, self._all_clauses))

    def _holds(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.search(self._text))

    # What is asked for

    @cached_property
    def asks_to_keep(self) -> bool:
        """Whether it asks for a reminder, a to-do or a fact to be stored."""
        for clause in self._all_clauses:
            asks_whether = (
                "?" in self._text and self._text.endswith(clause) and not self._text[: -len(clause)].strip("¿")
            )
            languages = () if asks_whether else self._languages  # "mi avvisi?", with no "can you"
            reminding = [pattern(rf"(?:{each.reminding})(?!\w)") for each in languages]
            for match in filter(None, (cues.KEEP.match(clause), *(each.match(fold(clause)) for each in reminding))):
                if not cues.WHAT.match(clause, match.end()):
                    return True
        return self._reads_as(Add, Remember)

    @cached_property
    def asks_to_change(self) -> bool:
        """Whether it gives an order to change or remove something, which need not be stored."""
        return self._removes or self._opens_with(cues.UPDATE) or self._reads_as(ChangeSeries, HandOver)

    @property
    def _removes(self) -> bool:
        return self._opens_with(cues.REMOVE) or self._reads_as(Delete)

    @cached_property
    def change_wanted(self) -> Literal["delete", "update", "finish", ""]:
        """What it asks or implies should happen to a record that it names."""
        if self.asks_to_change:
            return "delete" if self._removes else "update"
        if self.is_question:
            return ""
        is_finished = self._opens_with(cues.FINISHED) or self._holds(cues.IS_DONE) or self._reads_as(Done)
        if is_finished and not self._holds(cues.NOT_YET):
            return "finish"
        return "update" if self._holds(cues.CORRECTION) or self._reads_as(Move) else ""

    @cached_property
    def has_question_word(self) -> bool:
        return self._opens_with(cues.QUESTION_WORD) or bool(re.search(r"\bstill\b", self._text))

    @cached_property
    def is_question(self) -> bool:
        """Whether it asks for information. A polite request does not count."""
        asks = self.has_question_word or any(mark in self._text for mark in "?？¿")
        return asks and not self.asks_to_keep and not self.asks_to_change

    @cached_property
    def only_asks(self) -> bool:
        """Whether every sentence asks for information, so that nothing in it is to be stored."""
        if self.asks_to_keep or self.asks_to_change or self._holds(cues.MORE_THAN_A_QUESTION):
            return False
        sentences = [each.strip() for each in _SENTENCE.findall(self._text) if re.search(r"\w", each)]
        return bool(sentences) and all(map(self._is_a_plain_question, sentences))

    def _is_a_plain_question(self, sentence: str) -> bool:
        clauses = self._clauses(sentence)
        if question := next(filter(cues.PLAIN_QUESTION.match, clauses), "¿" if "¿" in sentence else ""):
            # "I've moved to Leeds, what is the weather like?" has news too.
            return not re.search(r"\b(?:i|my|we|our)\b", sentence.partition(question)[0])
        is_a_deed = any(cue.search(sentence) for cue in (cues.ALERT, cues.LATER, cues.A_FILE, cues.A_JOB))
        return any(map(cues.TELL_ME.match, clauses[:2])) and not (is_a_deed or names_a_time(sentence))

    @property
    def asks_for_words(self) -> bool:
        """Whether it asks for an explanation or a text, among whatever else."""
        return self._opens_with(cues.WORDS) or self._holds(cues.A_TEXT)

    @property
    def may_want_a_deed(self) -> bool:
        return self._holds(cues.A_DEED)

    @property
    def only_thanks(self) -> bool:
        return bool(cues.THANKS.fullmatch(self._text))

    @property
    def only_chats(self) -> bool:
        """Whether it is a greeting, a feeling or a look back, which leaves nothing to store or confirm."""
        talk = small_talk(self.typed, self.language or current_locale().language)
        is_a_mood = self._holds(cues.A_MOOD) and not (self.may_want_a_deed or self.change_wanted)
        return is_a_mood or bool(talk and talk.kind == "greeting")

    # Which kind of record

    @property
    def wants_an_alert(self) -> bool:
        """Whether its time is for a reminder, and not a deadline."""
        if (add := self._reading.add) and add.items[0].times:
            return not add.items[0].leads
        return (self._holds(cues.ALERT) or (self.asks_to_keep and bool(self.foreign_time))) and not self._holds(
            cues.DEADLINE
        )

    @property
    def names_a_deadline(self) -> bool:
        return self._holds(cues.DEADLINE) and not (self._holds(cues.ALERT) or self.asks_to_keep)

    @property
    def may_want_keeping(self) -> bool:
        return self.asks_to_keep or (self._holds(cues.KEEPING) and not self.writes_a_file)

    @cached_property
    def may_be_a_note(self) -> bool:
        """Whether code would have saved it, or changed a to-do for it, had there been no model."""
        situation = Situation(self.now, self.day_first, jots=True)
        intents = read(self.typed, self.language or current_locale().language, situation).intents
        return any(map(_stores_something, intents))

    @property
    def states_a_rule(self) -> bool:
        return self._holds(cues.A_RULE) and "?" not in self._text

    @property
    def states_a_preference(self) -> bool:
        return self._holds(cues.A_PREFERENCE)

    @property
    def tells_of_oneself(self) -> bool:
        """Whether it gives the speaker's name, home or work."""
        return self._holds(cues.ABOUT_ONESELF) and "?" not in self._text

    @property
    def may_name_a_person(self) -> bool:
        """Whether the message may mention a person. Outside English it always may, as no such words are listed."""
        return not self.is_english or self._holds(cues.A_PERSON) or bool(re.search(r"[a-z,] [A-Z][a-z]", self.typed))

    @property
    def may_want_an_event(self) -> bool:
        """Whether the message may be about the calendar. Outside English it always may, as no words are listed."""
        return self._holds(cues.CALENDAR) or not self.is_english

    @property
    def names_a_job(self) -> bool:
        return self._holds(cues.A_JOB)

    @property
    def names_a_file(self) -> bool:
        return self._holds(cues.A_FILE)

    @property
    def writes_a_file(self) -> bool:
        """Whether it opens with an order to put something into a file that it names."""
        return self.names_a_file and any(map(cues.INTO_A_FILE.match, self._all_clauses[:2]))

    @property
    def only_reads(self) -> bool:
        return self._holds(cues.READING) and not (self._holds(cues.WRITING) or self.may_want_keeping)

    @cached_property
    def new_time(self) -> str:
        """The time to which its last sentence moves something, as in "It is shut then. Make it Friday". Or empty."""
        situation, language = Situation(self.now, self.day_first, Focus.REPLY), self.language or ENGLISH
        intents = read(re.split(r"[.!?;]+ |, so |\n", self.typed.strip())[-1], language, situation).intents
        return min((intent.to for intent in intents if isinstance(intent, Move)), key=len, default="")

    @cached_property
    def foreign_time(self) -> str:
        """The one time of a message in one of the six other languages, in English. Empty if in doubt."""
        return "" if self.is_english else foreign_time(self.typed, self.now, self.language)
