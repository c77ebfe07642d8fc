"""Finding the sentences that say something was, or will be, done. A net of patterns: receipts remain the proof."""

import re
from dataclasses import dataclass

# The plain verb, as tools name it in `verbs`, and the words that claim it.
_PAST = {
    "save": "saved|stored|noted|recorded|logged|jotted|memori[sz]ed|made a note|taken note|written (?:it |that )?down",
    "add": "added|put",
    "set": "set",
    "create": "created|made(?= (?:a|an|the|you a) (?:new )?(?:reminder|to-?do|task|event|file|entry))",
    "schedule": "scheduled|arranged|programmed",
    "update": "updated|changed|edited|renamed|adjusted|corrected|modified",
    "move": "moved|rescheduled|postponed|snoozed|paused",
    "finish": "marked|ticked|checked off|crossed off|completed|archived",
    "delete": "deleted|removed|erased|cleared|forgotten",
    "cancel": "cancell?ed",
    "book": "booked|reserved|confirmed|ordered|paid",
    "send": "sent|emailed|posted|forwarded|submitted",
    "write": "written|wrote",
}
CHANGE_VERBS = frozenset({"update", "move", "finish", "delete", "cancel"})
_VERB = "(?:" + "|".join(f"(?P<{verb}>{forms})" for verb, forms in _PAST.items()) + r")\b"
_FILLER = (
    r"(?:(?:just|now|already|also|successfully|all|duly|gone ahead and|went ahead and|be sure to|make sure to|\w+ly) )*"
)
_THING = (
    r"(?:reminders?|alarms?|timers?|alerts?|tasks?|to-?dos?|notes?|items?|lists?|profile|instructions?|preferences?"
    r"|deadlines?|events?|meetings?|appointments?|bookings?|reservations?|files?|calendar|memory|\w+\.\w{2,4})"
)
_BE = r"(?: is| are| was| were|'s| has been| have been|'s been| got| will be)"
_ACTIVE = re.compile(rf"\b(?:i|we)(?:'ve| have)? {_FILLER}{_VERB}")
_CLAUSE_START = r"(?:^|[,:—–-] ?)"
_WORDS = r"[^.!?]{0,80}?"
_PASSIVE = [
    re.compile(pattern)
    for pattern in (
        rf"\b{_THING}\b{_WORDS}{_BE} {_FILLER}{_VERB}",  # your reminder for Friday is set
        rf"(?:^|, |\byour {_WORDS})(?:(?:it|that|this|everything|both|they|you)?{_BE}|you're) {_FILLER}{_VERB}"
        r"(?= ?(?:$|[.!,]|for |to your|as |up\b))",  # it's saved
        rf"{_BE} {_FILLER}{_VERB}[^.!?]{{0,20}} (?:your|the) (?:[\w-]+ )?(?:list|calendar|profile|memory|to-?dos)\b",
        rf"{_CLAUSE_START}(?:(?:new |your )?{_THING} )?{_FILLER}{_VERB}(?= ?(?:$|[.!:,]))",  # Saved!
        rf"^(?:new )?{_THING} {_FILLER}{_VERB}",  # Reminder set for Friday
        # Added milk to your list. "Set" and "put" would be advice here.
        rf"{_CLAUSE_START}{_FILLER}(?!set |put ){_VERB} (?:it\b|that\b|{_WORDS}\b(?:{_THING}|to your|as done)\b)",
    )
]
_PROMISE = re.compile(
    rf"\b(?:i(?:'ll| will| shall|'m going to| am going to)|let me) {_FILLER}"
    r"(?:(?P<remind>remind|nudge|ping|notify|alert|wake|nag|let you know (?:at|on|in|tomorrow|before)"
    r"|(?:send|give) you an? (?:\w+ )?(?:reminder|nudge|notification|heads)"
    r"|(?:set|schedule) (?:up )?(?:a|an|the|that|your) (?:\w+ )?(?:reminder|alarm|timer))"
    r"|(?P<save>remember|keep (?:that|this|it) in mind|make a note|(?:note|save|store|schedule) (?:that|this|it)"
    rf"|(?:add|put|create|update) {_WORDS}\b{_THING}))\b"
    r"|\byou(?:'ll| will) (?:be (?:reminded|notified|alerted)"
    r"|(?:get|receive) (?:a|an|the|your) (?:\w+ )?(?:reminder|notification|alert|nudge))"
    r"|\byou (?:now )?have an? (?:\w+ )?reminder\b|\b(?:reminder|alarm) will (?:ring|go off|fire)"
    r"|\bi(?:'m| am) (?:now )?(?:setting|adding|creating|scheduling) (?:up )?(?:a|the|your) (?:reminder|alarm)"
)
_BARE = re.compile(
    r"^(?:(?:ok(?:ay)?|sure|great|got it)\W+)?(?:(?:all |it's |that's )?done|consider it done|will do)(?:\W*$|: )"
    r"|\bnow on your (?:[\w-]+ )?list\b"
)
_OTHER_LANGUAGES = re.compile(
    "|".join(
        (
            r"j'ai (?:bien )?(?:ajouté|enregistré|noté|programmé|créé|supprimé|réservé|mis à jour)",
            r"c'est (?:noté|enregistré)|je (?:te|vous) (?:le )?rappellerai",
            r"rappel (?:a été |est )?(?:créé|programmé|ajouté|enregistré)",
            r"\bhe (?:añadido|agregado|guardado|anotado|programado|creado|eliminado|reservado|actualizado|configurado)",
            r"\b(?:te|le) (?:lo )?(?:recordaré|avisaré)",
            r"recordatorio (?:ha sido |está )?(?:creado|programado|guardado|configurado)",
            rf"\b(?:ich habe?|habe? ich|erinnerung) {_WORDS}"
            r"(?:gespeichert|notiert|hinzugefügt|eingetragen|erstellt|gelöscht|gebucht|eingerichtet|gesetzt)",
            rf"ich erinnere (?:dich|sie)|ich werde (?:dich|sie) {_WORDS}erinnern",
            r"\bho (?:aggiunto|salvato|impostato|annotato|creato|eliminato|prenotato)|\b(?:ti|te lo) ricorderò",
            r"\b(?:adicionei|salvei|guardei|anotei|agendei)\b|vou (?:te )?lembr(?:ar|á)",
            r"lembrete (?:foi )?(?:criado|definido|agendado)",
            rf"ik heb {_WORDS}(?:opgeslagen|toegevoegd|ingesteld|genoteerd)",
            r"\b(?:dodał|zapisał|ustawił)[ae]m|\bprzypomnę",
            r"\b(?:добавил|сохранил|записал|установил)а?\b|\bнапомню|\bнагадаю",
            r"已(?:经)?(?:为你|为您|帮你)?(?:设置|添加|保存|记录)|我会.{0,30}提醒|(?:設定|追加|保存)しました",
        )
    )
)
_NOT_SO = re.compile(
    r"\b(?:not|no|nothing|never|none|unable|whether|if|once|when|until|should|shall|could|would)\b(?![,!])|n't\b"
)
_AN_OFFER = re.compile(
    r"\b(?:if you(?:'d)? (?:like|want|wish|tell|give)|once you|(?:tell me|let me know|give me|just say)\b.* and i)"
)
# "I've added more detail below" is about the answer itself.
_ABOUT_THE_ANSWER = re.compile(
    r"\b(?:below|above|following|together|recipe|draft|poem|story|wording|paragraph|example|code)\b"
)
_ABOUT_THE_STORE = re.compile(rf"\b(?:reminders?|your (?:[\w-]+ )?{_THING})\b")
_SENTENCE = re.compile(r".+?(?:[.!?…]+[\"')*_]*\s+|[。！？]\s*|\n\s*|$)", re.DOTALL)
LONGEST_CHECKED = 600


@dataclass(frozen=True)
class Claim:
    verb: str  # a key of _PAST, "remind", or "" when it does not say what was done
    first_person: bool = False


def sentences(text: str) -> list[str]:
    """They join back into the text."""
    return _SENTENCE.findall(text)


def claim_in(sentence: str) -> Claim | None:
    plain = re.sub(r"[*_`]", "", sentence.lower().replace("’", "'"))
    plain = " ".join(re.sub(r"^\W+|[^\w.!?:)\"']+$", "", plain).split())
    for start in range(0, len(plain), LONGEST_CHECKED // 2):
        if claim := _claim(plain[start : start + LONGEST_CHECKED]):
            return claim
    return None


def _claim(plain: str) -> Claim | None:
    def stands(match: re.Match[str]) -> bool:
        clause = re.split(r"[,;:—–]| but | and | so ", plain[: match.end()])[-1]
        return not _NOT_SO.search(clause.replace("no problem", "").replace("no worries", ""))

    if (match := _PROMISE.search(plain)) and stands(match) and not _AN_OFFER.search(plain):
        return Claim("save" if match["save"] else "remind", first_person=True)
    about_the_answer = _ABOUT_THE_ANSWER.search(plain) and not _ABOUT_THE_STORE.search(plain)
    for pattern in () if about_the_answer else (_ACTIVE, *_PASSIVE):
        if (match := pattern.search(plain)) and stands(match):
            return Claim(match.lastgroup or "", first_person=pattern is _ACTIVE)
    return Claim("", first_person=True) if _BARE.search(plain) or _OTHER_LANGUAGES.search(plain) else None
