"""Words that hint at what a message wants, where no table reads all of it. Only `facts.py` uses them.

They match lower-case text. Those under "Openings" match the start of a clause, after any courtesies.
"""

import re

_WH = r"(?:what|when|which|why|who|whose|where|how)"
_AUXILIARY = r"(?:is|are|am|was|were|do|does|did|have|has|should|will)"
_FILE = r"\w[\w-]*\.(?:txt|md|csv|json|html|pdf|docx)\b"

# Openings
QUESTION_WORD = re.compile(
    r"(?:is|are|was|did|do|does|have|has|what|when|which|why|who|where|how|any|show|list|tell me"
    r"|remind me (?:what|who|how|which|where|when \w+ (?:\w+ )?(?:is|was)|the|my)"
    r"|wann|wie|wo|wer|warum|welche\w*|hast du|habe? ich|gibt es|qué|cuándo|cuál|cómo|dónde|quién|tengo(?! que)"
    r"|quand|quel\w*|comment|où|est-ce|as-tu|quando|qual\w*|onde|quem|cosa|dove|chi|hai"
    r"|когда|что|как\w*|где|кто|сколько|wanneer|wat|kiedy)\b"
)
# "When is…" asks with or without its mark. "When I travel…" and "Have lunch at one" need one.
PLAIN_QUESTION = re.compile(
    rf"{_WH}(?:'?s\b| (?!(?:i|we|you)\b)(?:\w+ )?{_AUXILIARY}\b)|(?:{_WH}|{_AUXILIARY}|any)\b.*\?"
    rf"|(?:tell|show|remind) me (?:again )?(?!when\b){_WH}\b"
)
TELL_ME = re.compile(r"(?:(?:tell|show|give) me|explain|describe|suggest|recommend)\b")
WORDS = re.compile(
    r"(?:what|when|which|why|who|where|how|should i|is it|explain|describe|tell me|give me|suggest|recommend|compare"
    r"|write|draft|compose|rewrite|rephrase|proofread|translate|summari[sz]e|shorten|solve|teach|help me (?:write"
    r"|understand)|(?:fix|correct|improve) this"
    r"|any (?:tips|ideas|advice)|make (?:it|this|that) (?:more|less|shorter|longer|simpler|vegan)"
    r"|schreibe?|übersetze?|korrigiere?|erkläre?|escribe|traduce|corrige|explica|resume|écris|traduis"
    r"|explique|résume|escrev[ae]|traduz\w*|corrija|scrivi|traduci|correggi|spiega|напиши|переведи|исправь|объясни)\b"
)
KEEP = re.compile(
    r"(?:(?:remind|nudge|ping|wake) (?:me|us)(?! (?:of|again|the|my|if|whether)\b)"
    r"|(?:remember|note)(?: that(?! time)| my| to|:)|(?:write|jot|note) (?:\w+ )?down|make a note"
    r"|(?:save|store|keep) my|(?:set|create|add) (?:up )?an? (?:reminder|alarm|task|to-?do)|don't let me forget"
    r"|(?:add|put) [^.!?]{1,60} (?:to|on) (?:my|our|the) (?:[\w-]+ )?(?:list|to-?dos|calendar)"
    r"|merke? dir|notiere?|speichere?|mich [^.!?]{1,80}erinnern|recuerda que|apunta|anota|guarda (?:que|mi)"
    r"|retiens|souviens-toi|note que|anote|ricorda(?:ti)? che|segna(?:ti)?|запомни|запиши|сохрани"
    r"|herinner me|onthoud|przypomnij|zapamiętaj)(?!\w)"
)
# After "remind me", these ask for an answer now.
WHAT = re.compile(
    r",? (?:what|who|how|which|why|where|when|was|wie|wann|wo|qué|cuál|cómo|dónde|cuándo|quel\w*|comment|où|quand"
    r"|ce que|qual\w*|como|come|onde|dove|quando|cosa|wer|quién|qui|quem|chi|кто|как\w*|где|когда)\b"
    r"|(?<=напомни),? что\b"
)
REMOVE = re.compile(
    r"(?:delete|remove|drop|cancel|scrap|stop|get rid|no more|forget|lösche?|streiche?|borra|elimina|quita"
    r"|cancela|supprime|annule|efface|apaga|cancella|togli|удали|отмени|убери)\b"
)
UPDATE = re.compile(
    r"(?:move|push|postpone|reschedule|snooze|change|rename|mark|tick|cross|verschiebe?|ändere|mueve|cambia"
    r"|décale|déplace|muda|adia|sposta|перенеси)\b"
)
FINISHED = re.compile(
    r"(?:(?:i|we)(?:'ve| have|'m| am)? )?(?:(?:just|finally|already) )?(?:finished|completed|done with)\b"
)
INTO_A_FILE = re.compile(
    rf"(?:save|put|write|add|append|store|keep|note|jot)\b.* (?:in|into|to|as) (?:\w+ ){{0,3}}{_FILE}"
)

# Anywhere
IS_DONE = re.compile(
    r"(?: is| are|'s) (?:all |finally |now )?(?:done|finished)\W*$|\b(?:ist|sind|habe?) [^.!?]{0,60}erledigt\W*$"
)
NOT_YET = re.compile(r"\b(?:not|almost|nearly|half|once|when|if|until|nicht|fast)\b|n't\b")
CORRECTION = re.compile(r"\b(?:should be|instead|(?:is|has|was|been|got) (?:moved|postponed|pushed))\b")
A_TEXT = re.compile(r"\b(?:recipe|poem|essay|haiku|joke)\b")
A_DEED = re.compile(
    r"\b(?:remind\w*|remember|forget|nudge|ping|wake|to-?dos?|(?:did|have|will) you|you (?:just )?\w+ed"
    r"|how about|what about"
    r"|(?:write|put|jot|note) (?:\w+ )?down|(?:and|then|also|please) (?:save|add|put|set|book|send|delete|move|cancel)"
    r"|(?:my|our) (?:[\w-]+ )?(?:list|task|alarm|calendar|profile|file|note"
    r"|meeting|appointment|booking|event|deadline)s?"
    rf"|(?:to|in|into|as) an? (?:\w+ )?file|{_FILE}|today|tonight|tomorrow|\d ?[ap]m)\b"
)
# A wish or a piece of news, though it may end in a question mark.
MORE_THAN_A_QUESTION = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|we)(?! (?:tell|show|remind) me (?:again )?(?:wh|how))"
    r"|(?:how|what) about|you mind|possible to|any chance|why (?:don't|not)|did i (?:mention|tell|say)"
    r"|(?:did|do) you know (?:that|i|my)|always|never|from now on|puedes|podrías)\b"
)
LATER = re.compile(r"\b(?:(?:at|in) \d|answers|replies)")
ALERT = re.compile(r"\b(?:remind\w*|nudge|ping|alert|alarm|wake|shout|buzz|poke|prod|notify|heads.up|let me know)\b")
DEADLINE = re.compile(r"\b(?:by|before|due|deadline|last day|no later than|expires?|until)\b")
KEEPING = re.compile(r"\b(?:save|add|put|store|keep|note|remember|remind\w*|to-?dos?|tasks?)\b")
READING = re.compile(r"\b(?:read|open|look|check|summari[sz]e)\b")
WRITING = re.compile(r"\b(?:write|create|make|change|update|edit|replace|fix|copy|append|into|delete|remove|erase)\b")
A_RULE = re.compile(
    r"\b(?:whenever|(?:any|every|each) ?time) you (?!like|want|can|get|have)"
    r"|\b(?:no more|stop|never|always)\b.* (?:in|of|from) your (?:messages|answers|replies)"
)
A_PREFERENCE = re.compile(r"\b(?:prefer\w*|i(?:'d| would) rather|(?:always|only|please|never) use|from now on)\b|^use ")
ABOUT_ONESELF = re.compile(r"\b(?:i (?:live|work|moved)|i(?:'?m| am) (?:from|based|called)|my (?:name|job)|call me)\b")
A_MOOD = re.compile(
    r"^(?:ugh|wow|phew|you(?:'re| are))\b|\bi (?:feel|love|hate|had|miss|don't (?:get|understand))\b"
    r"|(?:\b(?:am|is|are|was|were)|'m|'s) (?:so |really |very |a bit )?(?:tired|nervous|worried|stressed|bored|sad"
    r"|happy|excited|angry|annoy\w+|terrible|awful|great|amazing|lovely|fun|boring|exhaust\w+)\b"
)
A_PERSON = re.compile(
    r"\b(?:wife|husband|partner|spouse|\w*friends?|fianc\w+|\w*(?:son|daughter|mother|father|parent|child)s?|children"
    r"|kids?|baby|twins?|mum|mom|dad|gran\w*|brothers?|sisters?|siblings?|cousins?|aunt|uncle|niece|nephew|in-laws?"
    r"|family|married|boss|colleagues?|neighbou?rs?|\w+mates?|dogs?|cats?|pets?)\b"
)
CALENDAR = re.compile(r"\b(?:calend[ae]r\w*|diary|agenda|events?|meetings?|appointments?)\b")
A_JOB = re.compile(r"\b(?:jobs?|background|research)\b")
A_FILE = re.compile(rf"\b{_FILE}")
THANKS = re.compile(
    r"(?:thanks?(?: you| a lot)?(?: (?:so|very) much)?|thx|cheers|danke(?: schön| dir)?|vielen dank|(?:muchas )?gracias"
    r"|merci(?: beaucoup)?|obrigad[oa]|grazie(?: mille)?|спасибо)\W*"
)
