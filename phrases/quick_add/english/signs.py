"""The English words that cast doubt on a reading."""

from phrases.quick_add.doubts import EVENING, MIDDAY, MORNING, NIGHT, DoubtSigns

_REPORTS = "tell|text|message|e-?mail|write|say|warn|inform|ask|confirm|check|let \\w+ know"

SIGNS = DoubtSigns(
    clause=r"\S+ (?:because|since|whether|what|where|which|who|how|(?<!and )(?:i|we|he|she|they)(?:'\w+)? \w+)"
    rf"|(?:{_REPORTS}) (?:\S+ )+?(?:that \S+ \S+|is|are|will|starts?|arrives?|leaves?|(?:it|he|she)'s|\w+'(?:m|re|ll))",
    topic=r"about|regarding|re|concerning",
    inviting=r"invite|ask (?:\w+ ){1,2}(?:to|over|round|out)",
    rebooking="cancel|call off|reschedule|rebook|postpone|confirm|book|reserve",
    booked="dentist|doctor|gp|vet|physio|optician|hairdresser|barber|haircut|massage|plumber|electrician|cleaner"
    "|(?:baby)?sitter|table|hotel|taxi|cab|booking|session",
    purpose="for",
    event=r"(?:meeting|appointment|appt|party|dinner|lunch|brunch|game|match|flight|trip|interview|wedding|birthday|exam"
    r"|test|concert|show|event|class|lesson|practice|visit|call|conference|presentation|sale|picnic|bbq|barbecue|plan"
    r"|sleepover|holiday|vacation|delivery|funeral|recital|reservation|shift|date|coming|going|leaving|taking|staying)s?",
    hours={
        MORNING: r"morning|early|breakfast|wake|get (?:\w+ )?up|sunrise|before (?:work|school)|school run",
        MIDDAY: "(?<!pack )(?<!packed )lunch",
        EVENING: "evening|dinner|supper|sunset|after work",
        NIGHT: r"night(?:ly|time)?|bedtime|(?:to|for|before|in) (?:bed|sleep)|sleeping (?:pill|tablet)s?|goodnight",
    },
    request=r"(?:nag|pester|bug|badger|hound|chase|annoy|harass|bother|ping|nudge|nagging|bugging|pestering|asking) me"
    r"|keep (?:at it|on at me|going until|ringing|asking)|(?:don't|do not) (?:stop|give up|let up)(?= until|$)"
    r"|(?:until|till?) i (?:do|did|have|finish|confirm|answer|reply|respond|say|tick|mark)|(?:high|top|low) priority$"
    r"|(?:on|at the top of) the (?:half )?hour|^(?:bi-?weekly|bi-?monthly|fortnightly|annually) to"
    r"|(?:bi-?weekly|bi-?monthly|semi-?monthly|fortnightly|annually|repeatedly|recurring|repeating|on repeat)$",
    bound=r"until|till?|except|excluding|(?:but|and) not|skip(?:ping)? (?:the )?\w*(?:days?|ends?)|starting"
    r"|through \w+$"
    r"|for the (?:rest|remainder|next|whole)"
    r"|for (?:\d+|an?|one|two|three|four|six|ten) (?:more )?(?:day|week|month|year)s?"
    r"|(?:during|in|over|all) (?:the )?(?:summer|winter|spring|autumn|fall|term|holidays|lent|ramadan|semester)",
)
