"""The words with which a request for a reminder, an alarm or a timer opens."""

import re

_MAKE = (
    r"(?:set ?-?up|set|create|make|add|schedule|put|give|get|send(?= me)|start|arrange|program|place|generate|produce"
    r"|(?:turn|switch) on|ring|sound|play|repeat|have|need|want|(?:would )?like)(?: me)?(?: up| in| on)?"
)
_LABEL = r"(?:wake.?up|get.?up)(?: call)? |\d[\d:.]*(?: ?[ap]\.?m\.?|:\d\d) "
_LABEL += r"|(?:(?!(?:an?|the|my|all|no|any|that|this|of|to|for|off|on|up|two|three|four|\d+)\b)[\w'’-]+ ){0,2}?"
OPENING = re.compile(
    r"(?P<wake>wake me(?: up)?|get me up|wake up(?= at ))\b"
    r"|(?P<nag>(?:nag|pester|bug) me|keep reminding me)\b"
    r"|(?:remind(?:er)?|alert|notify|ping|nudge|buzz|start reminding) me\b|remind(?= (?:to|about|of|that) )"
    r"|(?:i(?: want| need| would like|['’]d like) to|(?:can|could) i) be reminded\b|remind myself\b"
    r"|(?:do you )?mind reminding me\b|give me a (?:heads.?up|nudge|shout)\b|(?:tell|text) me(?= (?:to|at) )"
    r"|make sure (?:that )?i (?:remember|do(?: not|n['’]?t) forget)(?= to )"
    r"|(?:tell me|let me know) when it(?:['’]?s| is)\b"
    r"|(?:(?:do not|don['’]?t) (?:let me )?forget|(?:help me )?remember(?= to ))"
    rf"|(?:(?P<verb>{_MAKE}) )?(?:(?P<whose>the|my) |(?:an?|another|one) )?(?:new )?"
    r"(?:(?P<repeating>(?:re|reoc)curring|repeating) )?(?:(?P<often>daily|weekly|monthly|yearly|annual|hourly"
    r"|nightly) )?"
    rf"(?P<label>{_LABEL})(?P<noun>reminder|alarm|alert|timer)(?P<plural>s?)\b(?: clock)?(?:,? please)?"
    r"(?: for me(?! to))?(?: (?:on|to|in) my (?:phone|list))?"
    r"(?: (?:set(?: up)?|on(?= for)|to(?= \d)))?"
    r"(?:(?: (?:to|that will|that|which))? (?:go(?:es|ing)?(?: off)?|rings?|plays?|sounds?|repeats?|wake me(?: up)?)"
    r"(?= (?:at|on|in|for|every|each|tom|to?d|ton|\w+day|daily|\d)))?",
    re.I,
)
_IS_NO_TASK = re.compile(
    r" (?:again|later|at|on|in|by|before|after|every|each|next|this|once|twice|more|less|earlier|do i|did|does|is|are"
    r"|was|please|all|any|list|settings?|status|(?:the )?(?:time|date|name|details)|your?)\b",
    re.I,
)
_JOINS_A_TASK = re.compile(r"[:,]| (?:i|we|not|there) |(?<=forget) ", re.I)


def is_followed_by_a_task(opening: re.Match[str], text: str) -> bool:
    """Whether a task follows the opening. After a plain "remind me", the "to" may be left out."""
    is_plain = opening[0].lower() in ("remind me", "reminder") and not _IS_NO_TASK.match(text, opening.end())
    return is_plain or bool(_JOINS_A_TASK.match(text, opening.end()))


def is_about_an_existing_one(opening: re.Match[str], text: str) -> bool:
    """Whether the text speaks of a stored reminder or alarm: "give me my alarms", "snooze alarm for 5 minutes"."""
    label, verb = opening["label"] or "", (opening["verb"] or "").lower()
    if (opening["plural"] and verb in ("", "get") and "new" not in opening[0].lower()) or (
        opening["whose"] and not verb
    ):
        return True
    if opening["whose"] and opening["noun"].lower() == "reminder" and re.search(r"\bto \d", text):
        return True  # "set my dentist reminder to 5pm" moves it
    if (
        opening["whose"]
        and (opening["plural"] or verb.startswith(("give", "get", "send", "make", "repeat")))
        and "off" not in opening[0]
    ):
        return not verb.startswith("set")
    if opening["noun"] and re.search(r"\b(?:moved|changed|switched|deleted|removed|cancell?ed|turned)\b", text, re.I):
        return not re.search("until cancel", text, re.I)
    if re.search(r"\b(?:snooze|next|last|current|same|old|other)\b", label, re.I):
        return True
    return bool(label and not verb and not re.match(r"wake|get|\d", label, re.I))
