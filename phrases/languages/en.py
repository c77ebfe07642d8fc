"""The table of what people say to the bot in English.

Its rows are also tried in every other language, after that language's own.
"""

from phrases import intents as i
from phrases.table import CARD, CHOICE, EDIT, FRESH, RING, SPOKEN_OF, Table, say

_PRIORITIES = {
    "high": "(?:very |really )?(?:urgent|important)|high(?:est)?(?:.<prio>)?|(?:hi|top).<prio>|<prio>:? (?:to )?"
    "(?:high|1)|p1",
    "medium": "(?:medium|normal)(?:.<prio>)?|<prio>:? (?:to )?(?:medium|normal|2)|p2",
    "low": "low(?:est)?(?:.<prio>)?|not (?:so |that )?(?:urgent|important)|<prio>:? (?:to )?(?:low|3)|p3",
}
_CLEARED = {
    i.Clear("deadline"): "deadline|due date",
    i.Clear("times"): "date|time",
    i.Clear("notes"): "notes?",
    i.Clear("priority"): "<prio>",
    i.Clear("tags"): "tags?",
    i.Clear("section"): "section",
}
_SWITCHED = {
    i.ChangeSetting("quiet"): "<quiet>",
    i.ChangeSetting("brief"): "<brief>",
    i.ChangeSetting("review"): "weekly review",
}

_ANSWERS = (
    say(i.Undo(), "undo(?: (?:that|it|this|(?:the |my )?last(?: one| change| thing)?))?|take (?:that|it) back"),
    say(i.Choose(1), "(?:the )?first(?: one)?", only=CHOICE),
    say(i.Choose(2), "(?:the )?second(?: one)?", only=CHOICE),
    say(i.Choose(3), "(?:the )?third(?: one)?", only=CHOICE),
    say(
        i.Leave(),
        "cancel|never ?mind|nothing|no(?: change| thanks)?|leave<_it>(?: as it is)?|forget it|back|ok(?:ay)?",
        only=EDIT,
    ),
    say(i.Leave(), "never ?mind|nvm", only=SPOKEN_OF),
    say(i.WaitLonger(), "wait(?: a (?:bit|little))? longer|keep waiting|still waiting|not yet|nothing yet"),
    say(i.Arrived(), "<i_have>(?:got|received) (?!to |an? ){target}", "{target} (?:has )?(?:arrived|came)"),
    say(i.Done(), "[👍👌]+|yes|yep|yup|yeah|ya|all set|on my way|i'?m up", only=RING),
    say(
        i.Done(),
        "(?:(?:it'?s|that'?s|it is|i'?m|all|already|just) )*(?:done|finished|completed?|sorted|handled)"
        "(?: it| now| already)?|<i_have>(?:did|done) (?:it|that)(?: already| now)?|<tick>",
        "(?:mark|tick|check)<_it>(?: as)? (?:done|off|completed?)",
        "(?:done(?: with)?|did|finished|completed?|<cross>(?: off)?|<tick>):? ?{target:numbers}(?: off)?",
        "(?:mark )?{target:numbers} (?:as )?(?:<is_done>|(?:is |are )?(?:finished|completed?))",
    ),
    say(
        i.Done(which="past"),
        "<i_have>(?:did|done(?: with)?|took|taken|had|finished) (?=(?:this (?:morning|afternoon)|yesterday"
        "|last (?:night|week))'?s){target}(?: already)?",
    ),
    say(
        i.Done(which="all"),
        "(?:i'?m )?(?:done|finished)(?: with)? {target} for good",
        "{target} (?:is|are) (?:done|finished|over) for good",
        "(?:end|stop) {target} (?:repeat|series)",
    ),
    say(
        i.Done(which="ask"),
        "(?:i'?m |<i_have>)finished(?: with|:)? {target:name}",
        "<subject>{target:name} (?:is|are) (?:now )?(?:finished|over|completed?)",
    ),
    say(
        i.Done(),
        "<cross>(?: off)? {target} (?:from|off(?: of)?|off on|on) {list_name:whose_list}",
        "(?:i'?m )?done(?: with| w/?|:)? {target}",
        "mark {target}(?: as)? (?:done|completed?)",
        "<cross> off {target}",
        "<cross> {target} off",
        "(?!mark |get |have )<subject>{target:name}(?: ?[:,–-])? <is_done>",
    ),
    say(
        i.Done(),
        "<i_have>{deed}(?: (?:it|them|that|those|him|her))(?: (?:up|out|off|in|back))?(?: already| now)?",
        r"(?:(?:i|we)(?:'?ve| have)? |just |already )+{deed} (?!(?<=got )to |(?<=got )an? |(?<=had )to ){target}",
        "{deed} (?=<the> )(?!(?<=got )an? ){target}",
    ),
    say(i.Done(), "(?:all |it'?s |already )?{deed}", "{deed} (?!to |an? ){target:name}", or_new=True),
    say(i.Done(), "<subject>{target:name} (?:is |are |has been )?{deed}", or_new=True),
    say(
        i.Snooze(),
        "<snooze>(?: <ring>)?(?: now| once| again| for (?:a bit|a while|now))?|remind me again(?: later)?",
        "<snooze>(?: <ring>)?(?: again)?(?: for| by)? {until:minutes}",
        "<snooze>(?: <ring>)?(?: until| till| til| to)? {until:delay}",
        "remind me again in {until:minutes}",
        "remind me again {until:delay}",
        "(?:<want> )?<ring> (?:to snooze|snoozed)(?: for)? {until:minutes}",
        "snooze {target:name} (?:for|by) {until:minutes}",
        "snooze {target:name}(?: until| till| to)? {until:delay}",
        "snooze {target:name}",
    ),
    say(
        i.Snooze(until="1 hour"),
        "<excuse>(?:maybe |(?:a )?(?:bit|little) |(?:remind|ask) me |(?:i'?ll |will )?do it )?later",
        only=RING,
    ),
    say(
        i.Snooze(),
        "<excuse>(?:not (?:right )?(?:now|yet)|in a (?:bit|while|minute|moment|sec))",
        "(?:i'?m )?busy|can'?t (?:(?:right )?now|rn|atm)",
        r"<put_off>(?:in|for|by) {until:minutes}",
        "<excuse>(?=.*again )<put_off>in {until:minutes}",  # "pizza, in 20 minutes" is no snooze
        r"<put_off>(?=(?:[1-9]0|[1-5]5|5)$|(?:\S+ )*<more> ){until:minutes}",
        "(?:give me|gimme|let me sleep(?: for)?|i need|wait) {until:minutes}",
        "<put_off>(?:(?:until|till|to|for|by) )?{until:delay}",
        only=RING,
    ),
    say(i.ChangeSeries("skip"), "not today|not this time", only=RING),
    say(i.ChangeSeries("pause"), "stop(?: nagging(?: me)?| it| this)?", only=RING | CARD),
    say(i.ChangeSeries("skip"), "skip<_it>(?: (?:the )?next)?(?: one| time| week)?", "skip (?:the next )?{target}"),
    say(i.ChangeSeries("pause"), "pause(?: {target})?? (?:until|till|for) {until:delay}", "pause<_it>"),
    say(i.ChangeSeries("resume"), "(?:resume|unpause)<_it>"),
    say(i.ChangeSeries("pause"), "pause (?!.*(?:until|till) ){target}", or_new=True),
    say(i.ChangeSeries("resume"), "(?:resume|unpause) {target}", or_new=True),
)

_DAY = (
    say(i.PlanDay(), "(?:help me )?<plan_it>(?: (?:for )?{day:moment})?", "(?:help me )?plan out {day:moment}"),
    say(
        i.Show("now"),
        "what (?:should|shall|can|do) i (?:do|work on|tackle|start with)(?: right)?(?: now| next| first)",
        "what (?:should|shall) i (?:do|work on)|what now|now what|what to do (?:now|next)|give me (?:one"
        "|some) ?thing to do",
    ),
    say(
        i.Show("habits"),
        "(?:<show> |how are )?<my>(?:habits|streaks)(?: going)?|<what_is> my streak",
        "what(?: doses)? (?:did|have) i miss(?:ed)?(?: this week)?",
    ),
    say(
        i.ShowHabit(),
        "(?:<show> |<what_is> )?<my>streak (?:for|on|of|with) {target:name}",
        "(?:<show> |<what_is> |how'?s |how is )?my {target:name} streak",
        "how (?:often|many times) (?:did i|have i) (?:miss(?:ed)? |<did_verb> )?{target:name}(?: this (?:week|month))?",
    ),
    *(
        say(
            i.AskIfDone(days_ago=ago),
            f"did i(?: already)? {{target:name}}(?: already| yet)?{day}(?: already| yet)?",
            f"(?:did|have) i(?: already)? <did_verb> {{target:name}}(?: already| yet)?{day}(?: already| yet)?",
        )
        for ago, day in (
            (1, " (?:yesterday|last night)"),
            (0, "(?: today| tonight| this (?:morning|afternoon|evening))?"),
        )
    ),
    say(
        i.SpreadOverdue(),
        "<spread> <backlog>(?: out)?(?: evenly)?(?: (?:over|across|through|until|till) (?:the )?(?:next "
        "|coming )?{over:words})?",
        "reschedule <backlog>",
        "(?:help me )?(?:dig (?:me )?out|catch up)(?: (?:of|on) <backlog>)?",
    ),
    say(
        i.MoveDay(),
        "(?:<move>|put) (?:everything|all(?: <my><things>)?)(?: (?:that'?s |that is )?(?:left|due|planned))?"
        "(?: from| for| on| of)? {day:moment} (?:to|until|till) {to:moment}",
        "<move> (?:all (?:of )?)?{day:moment}'?s <things> (?:to|until|till) {to:moment}",
        "<move> (?:the rest of )?(?:today|my day|everything|it all) (?:to|until|till) {to:moment}",
    ),
    say(i.Hush(is_for_later=True), r"<hush> (?:tomorrow|(?:on |next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b.*"),
    say(
        i.Hush(is_over=True),
        "<hush>:? off|(?:end|stop|cancel|disable|(?:turn|switch) off) (?:the )?<hush>|unmute|unhush",
        "(?:turn|switch) <hush> off|you can disturb me(?: again| now)?",
    ),
    say(
        i.Hush(),
        "(?:(?:turn|switch) on )?<hush>(?: on)?",
        "(?:(?:turn|switch) on )?(?:<hush>|<peace>)(?: on)? (?!(?:me )?(?:from|between) )"
        "(?:(?:for(?: the next)?|until|till|til) )?{until:delay}",
    ),
    say(i.Hush("tomorrow"), "(?:<hush>|<peace>) (?:today|for (?:today|the rest of the day))"),
    say(
        i.SnoozeAll(),
        "snooze <all_rings>",
        "snooze <all_rings>(?: for| by)? {until:minutes}",
        "snooze <all_rings>(?: until| till| to)? {until:delay}",
    ),
    say(
        i.ChangeSetting("nag", "off"),
        "(?:don'?t nag(?: me)?|do not nag(?: me)?|stop nagging(?: me)?|no nagging) by default|default nag"
        "(?:ging)?:? off",
    ),
    say(i.ChangeSetting("nag", "on"), "always nag(?: me)?<until_done>|nag(?: me)?<until_done> by default"),
    say(
        i.ChangeSetting("nag"),
        "always nag(?: me)? {value:interval}<until_done>",
        "nag(?: me)? {value:interval}<until_done> by default",
    ),
    say(
        i.SetGoal(),
        "(?:remind me (?:to|about|of)|i want to|(?:new )?(?:habit|goal):) {task:title},? {times:count} <weekly>",
        "remind me {times:count} (?:a|per|each|every) week(?: at {at:clock})? (?:to|about|of) {task:title}",
    ),
    say(i.SetGoal(is_bare=True), r"(?!(?:<talk>|<question>|<move>|make)\b){task:title},? {times:count} <weekly>"),
    say(i.BackHome(is_called_off=True), "(?:cancel|end|call off) <my>trip|<my>trip is (?:off|cancell?ed)"),
    say(
        i.Away(),
        "<going> {place},? (?:from|between) {since:date}(?: (?:until|till|til|through|to|and|for) "
        "| ?[-–] ?){until:date}",
        "<going> {place} (?:on )?{since:date},? (?:until|till|til|through|for) {until:date}",
        "<going> {place} for {until:length},? (?:from|starting(?: on)?) {since:date}",
        "from {since:date} (?:until|till|to) {until:date},? <going> {place}",
    ),
)

_SETTINGS = (
    *(
        row
        for setting, name in _SWITCHED.items()
        for row in (
            say(
                i.ChangeSetting(setting.name, "on"),
                f"(?:(?:turn|switch) )?<my>{name}:? on|(?:(?:turn|switch) on|enable) <my>{name}",
            ),
            say(
                i.ChangeSetting(setting.name, "off"),
                f"(?:(?:turn|switch) )?<my>{name}:? off",
                f"(?:(?:turn|switch) off|no|stop|cancel|disable)(?: more)? <my>{name}",
            ),
        )
    ),
    say(i.ChangeSetting("quiet"), "<set><quiet><set_to>{value:words}<daily>"),
    say(i.ChangeSetting("quiet"), r"(?:don'?t|do not) nag(?: me)? (?=(?:from|between) \d){value:words}"),
    say(i.Hush(), r"<hush> (?=(?:from|between) \d){hours:words}"),
    say(i.ChangeSetting("brief"), "<set><brief><daily><set_to>{value:words}<daily>"),
    *(
        say(
            i.ChangeSetting("dates", first),
            f"(?:(?:use|read|write|i write) )?(?:my )?dates?(?: are| as|:)? {first}.first",
            f"(?:use )?{first}.first(?: dates)?",
        )
        for first in ("day", "month")
    ),
    say(
        i.BackHome(),
        "<i_am> (?:back home|home|back)(?: again| now| early)?|back home|(?:home|back) (?:again|now|early)",
    ),
    say(
        i.Away(),
        r"<i_am> (?:(?:now|currently|staying|travell?ing|on holiday|on vacation|away) )?in (?!(?:an?|my|our) )"
        r"{place},? (?:until|till|til|through|for(?: the next| another)?) {until:words}",
    ),
)

_LISTS = (
    say(i.ShareList(), "share {name:named_list}(?: with (?:everyone|everybody|<my>(?:household|family)))?"),
    say(i.ShareList(stop=True), "(?:unshare|stop sharing) {name:named_list}(?: with .+)?"),
    say(
        i.ChangeMany("priority"),
        "(?:make|set|mark) <all>{which:filter} (?:to |as )?(?=(?:high|medium|low|urgent|p[1-4])(?: priority)?$)"
        "{to:word}(?: priority)?",
    ),
    say(i.ChangeMany("move"), "(?:move|put) <all>{which:filter} (?:to|into|onto) {to:title}", or_new=True),
    say(
        i.ChangeMany("date"),
        r"(?:reschedule|<postpone>) <all>{which:filter}(?: back)? (?:to|for|until) (?!\d+$){to:time}",
        "<postpone> <all>{which:filter}(?: back)? by {to:later}",
    ),
    say(i.ChangeMany("done"), "(?:mark|tick|check) <all>{which:filter} (?:(?:as )?(?:done|completed?)|off)"),
    say(i.ChangeMany("done"), "(?:complete|finish|tick off|check off) <all>{which:filter}", or_new=True),
    say(i.ChangeMany("untag"), "(?:remove (?:the )?(?:tag @?|@)|untag @?){to:word} from <all>{which:filter}"),
    say(i.ChangeMany("delete"), "(?:delete|remove) <all>{which:filter}"),
    say(i.ChangeMany("archive"), "archive <all>{which:filter}", or_new=True),
    say(i.ChangeMany("tag"), "tag <all>{which:filter} (?:(?:with|as) @?|@){to:word}"),
    say(i.ChangeMany("rename"), "rename (?:(?:my|the) )?(?:list )?{which:filter} (?:to|as) {to:title}"),
    say(i.ChangeMany("merge"), "merge (?:(?:my|the) )?(?:list )?{which:filter} (?:into|with) {to:title}", or_new=True),
    say(i.ChangeMany("archive list"), "archive <a_list>{which:filter}"),
    say(i.ChangeMany("restore"), "(?:unarchive|restore) <a_list>{which:filter}"),
    say(
        i.HandOver(),
        r"(?:give|hand(?: over| off)?|pass(?: on)?|(?:re)?assign|delegate) {target}(?: over| on| off)?"
        r" to (?=\S+(?: \S+)?$){member:text}",
        or_new=True,
    ),
    say(i.TakeTurns(stop=True), "(?:stop (?:taking turns|rotating)|no more turns)(?: <at> {target})?"),
    say(
        i.TakeTurns(),
        "<lets>take turns(?: <at> {target})?? (?:between|among) {members}",
        "(?=.+(?:,| and) ){members}(?: will| should)? take turns(?: <at> {target})?",
        "<lets>take turns with {members:others}(?: <at> {target})?",
        "<lets>take turns <at> {target} with {members:others}",
        "(?:rotate|alternate) {target} (?:between|among) {members}",
        "<lets>take turns(?: <at> {target})?",
    ),
)

_CHANGES = (
    say(
        i.Set("task"),
        "rename<_it>(?: to| as|:) {value:title}",
        "change (?:the|its) (?:name|title|text) to {value:title}",
    ),
    say(
        i.Set("task"),
        "(?:rename it|call it|name it|it should (?:say|read)|(?:set the )?(?:name|title|text) to) {value:title}",
        only=SPOKEN_OF,
    ),
    say(
        i.Set("task"),
        "(?:rename(?! .* (?:to|as) )|(?:change |set )?(?:name|title|text) to|(?:name|title):) {value:title}",
        '(?=["“„«].+["”“»]$){value:title}',
        only=EDIT,
    ),
    say(
        i.Set("task"),
        "rename {target} (?:to|as) {value:title}",
        "change the (?:name|title) of {target} to {value:title}",
    ),
    say(i.Set("note"), "(?:add (?:a |the )?notes?:?|notes?:|note that) {value:text}", only=CARD),
    say(i.Set("note"), "add (?:a )?note to {target}: {value:text}"),
    *(
        row
        for priority, words in _PRIORITIES.items()
        for row in (
            say(i.Set("priority", priority), f"(?:<make> )?(?:an? )?(?:{words})", only=CARD),
            say(i.Set("priority", priority), f"(?=urgent|important|.* )(?:<make> )?(?:an? )?(?:{words})", only=FRESH),
            say(
                i.Set("priority", priority),
                f"(?:make|set|mark|flag|bump|change) {{target}}(?: as| to)?(?: an?)? (?:{words})",
            ),
        )
    ),
    say(i.Clear("priority"), "(?:<make> )?p4", only=CARD),
    say(i.Clear("remind"), "<no> (?:reminders?|alarms?|reminding(?: me)?)", only=CARD),
    say(
        i.Clear("remind"),
        "(?:don'?t|do not|no need to) remind me(?: (?:about|of|to) {target})??(?: any ?more| again)?",
        "stop reminding me(?: (?:about|of|to) {target})?",
        "(?:(?:turn|switch|shut) off|stop|disable|silence|mute|no more) {target:reminder}",
        "(?:turn|switch|shut) {target:reminder} off",
    ),
    *(say(intent, f"<no> (?:{words})", only=FRESH) for intent, words in _CLEARED.items()),
    *(
        say(intent, f"(?:remove|clear|delete) the (?:{words}) (?:from|of|for|on) {{target}}")
        for intent, words in _CLEARED.items()
    ),
    say(i.Clear("list"), "<no> list", only=EDIT),
    say(i.Clear("nag"), "<no> nag(?:s|ging)?(?: me)?", only=FRESH),
    say(i.Clear("escalate"), "<no> escalat(?:ion|ing)<_it>|(?:don'?t|do not) escalate<_it>|escalation off", only=FRESH),
    say(i.Set("escalate"), "escalate<_it>|(?:turn on )?escalation(?: on)?", only=FRESH),
    say(i.Set("nag"), "nag(?: me)? {value:interval}(?: until (?:it'?s )?done)?", only=CARD),
    say(i.Set("status", "in progress"), "(?:<make> )?(?:in progress|started|doing)", only=CARD),
    say(i.Set("status", "archived"), "archive<_it>", only=FRESH),
    say(i.Set("length"), "(?:it )?(?:takes|will take|needs) (?:about )?{value:length}", only=FRESH),
    say(i.Set("tags"), r"(?:(?:add )?tags?:? )?(?=@\S+(?: @\S+)*$){value:text}", only=CARD),
    say(i.Set("tags"), "(?:add tags?:?|tags?:|tag it) {value:text}", only=FRESH),
    say(i.Set("untag"), "(?:untag @?|remove (?:the )?(?:tag @?|@)){value:text}", only=CARD),
    say(i.Set("section"), "(?:(?:move|put)(?: it)? (?:to|in|into) (?:the )?)?section:? {value:text}", only=EDIT),
    say(i.Set("list"), r"(?:list:? |#(?=\w)){value:text}", only=EDIT),
    say(
        i.Set("list"),
        "(?:move|put|add)<_it> (?:to|on|in|into) {value:named_list}",
        "move {target} (?:to|onto|into) {value:named_list}",
    ),
    say(
        i.Move(field="deadline"),
        "(?:(?:<make> )?due|<set_the>(?:deadline|due date)(?: to| is|:)?) {to:time}",
        only=FRESH,
    ),
    say(i.Move(field="deadline"), r"by (?!.* (?:later|earlier)$){to:time}", only=FRESH),
    say(
        i.Move(field="deadline"),
        "<move> the (?:deadline|due date) (?:of|for|on) {target} to {to:time}",
        "<move> {target} (?:deadline|due date) to {to:time}",
        "{target:name} (?:deadline|due date) (?:(?:has |was |got )?(?:moved|changed) to|is now) {to:time}",
        "make {target} due {to:time}",
    ),
    say(
        i.Move(field="remind"),
        "(?:remind me(?: about (?:it|this|that))?|<set_the>reminder(?: to|:)?) {to:time}",
        only=CARD,
    ),
    say(i.Move(), r"{to:time}", only=CARD),
    say(i.Move(), r"(?!\d+$){to:time}", only=FRESH),
    say(
        i.Move(),
        "(?:<correction>[,.!]* )+(?:<make> )?{to:time}",
        "(?:make (?:it|that|this)|(?:let'?s )?do (?:it|that)|let'?s (?:do|say)|it should be) {to:time}",
        "(?:not {was:moment},? (?:but )?){to:time}",
        "can'?t(?: (?:do|make)(?: it)?)? {was:moment},(?: (?:make it|try|maybe))? {to:time}",
        "{to:time} (?:instead|is better|works better)",
        "{to:time},? (?:not|instead of) {was:moment}",
        only=SPOKEN_OF,
    ),
    say(
        i.Move(),
        "<want_to><move> {target} from {was:moment} to {to:time}",
        "<want_to><move> {target} (?:to|for) {to:time},? (?:instead of|rather than|not|from) {was:moment}",
        "<want_to>(?:<postpone>|move|put|bump|shift)(?: back)?(?: {target})?? (?:back|off|out|later)(?: by)? "
        "{to:later}",
        "<want_to><postpone>(?: back)?(?: {target})??(?: by| for)? {to:later}",
        "(?:bring|pull) {target} forward(?: by)? {to:earlier}",
        "<want_to><move>(?: {target})?? (?:by )?(?=.* (?:later|earlier|sooner)$){to:time}",
        "<want_to><move>(?: {target})??(?: back| up| forward| over| out)? (?:to|until|till|til) {to:time}",
        "<want_to>reschedule(?: {target})?? for {to:time}",
        "make {target} (?=.* (?:later|earlier|sooner)$){to:time}",
        "(?!set )<move> {target:reminder} for {to:time}",
        "<move> (?:the )?<reminder>(?: alert)?(?: time)? to {to:time} for {target:name}",
        "{target:reminder} (?:needs to|should|has to) be {to:time}(?:,? (?:and )?(?:not|instead of) {was:moment})?",
    ),
    say(
        i.Move(is_news=True),
        "{target:name} (?:(?:has |was |got |is )?(?:been )?(?:moved|changed|rescheduled|postponed) to|is now) "
        "{to:time}",
        "<subject>{target:name} is {to:moment} now",
    ),
    say(
        i.Move(),
        "(?:make )?{target:name} {to:moment} instead",
        "{target:name} (?:can wait (?:until|till|til)|-?->|→) {to:moment}",
        "{target:name}(?: is)? (?=at |on ){to:moment},? (?:instead of|not) {was:moment}",
        "<move> (?=it |that |this ){target} {to:time}",
    ),
    say(i.Move(), "make {target:name} (?=daily|weekly|monthly){to:time}", or_new=True),
    say(i.Delete(), "delete|remove", only=CARD),
    say(i.Delete(), "(?:remove|delete|drop|take|scratch) {target} (?:from|off(?: of)?) {list_name:whose_list}"),
    say(
        i.Delete(),
        "(?:delete|erase|scrap|scratch|forget(?: about)?|never ?mind|nvm) {target}",
        "<want_to>(?:delete|erase|<cancel>) {target:reminder}(?:, it'?s .*)?",
        "(?:.+, )?(?:(?:i|we) )?(?:don'?t|do not|no longer|won'?t) (?:need|want) {target}(?: any ?more)?",
        "<want> {target:reminder} (?:stopped|cancell?ed|deleted|removed|gone)",
    ),
    say(
        i.Delete(is_news=True, for_good=True), "<subject>{target:name} <called_off> (?:for good|for ?ever|permanently)"
    ),
    say(i.Delete(is_news=True), "<subject>{target:name} <called_off>(?: (?:for )?{was:moment})?"),
    say(i.Delete(), "<cancel> {target}", or_new=True),
)

_VIEWS = (
    say(i.Show("help"), "help|(?:show |list )?(?:the |your )?commands|what can you do|how does this work"),
    say(
        i.Show("overdue"),
        "(?:<what_is> |what <things> are |<show> |(?:is there |is |do i have )?any(?:thing)? )?(?:my )?"
        "over ?due(?: <things>)?|<what_is> (?:late|past due)|what am i behind on",
    ),
    say(i.Show("today"), "<is_on> today|(?:<show> )?(?:my day|today'?s <plan>)|(?:<show> )?<what_is> due"),
    say(i.Show("week"), "<is_on> (?:this|the|my) week|my week"),
    say(i.ShowDay(), "<is_on> {day:moment}", r"(?:<show> )?{day:moment}'?s <plan>"),
    say(
        i.Show("reminders"),
        "(?:<show> |<what_is> )?(?:my )?reminders|what reminders do i have",
        "<what_is> (?:up )?next|<what_is> coming up|<what_is> my next <reminder>",
    ),
    say(i.Show("lists"), "(?:<show> )?(?:my |our |all )?lists|what lists (?:do (?:i|we) have|are there)"),
    say(
        i.Show("list"),
        "list|(?:<show> |what are )?(?:my )?(?:to[- ]?do'?s?(?: list)?|tasks|task list)|my list",
        "what (?:else )?do i (?:have|need) to do|<what_is> left(?: to do)?",
        "<show> (?:everything|it all)|(?:<show>|give me|read me) my list",
    ),
    say(i.Show("review"), "(?:<show> )?<my>(?:weekly review|week in review)|review my week"),
    say(i.Show("settings"), "(?:<show> )?<my>settings"),
    say(
        i.Show("waiting"),
        "(?:what|who) (?:am i|are we) (?:still )?waiting (?:for|on)|(?:show (?:me )?)?<my>waiting(?: for)?(?: list)?",
    ),
    say(
        i.ShowDone(),
        "(?:wh?at (?:did|have) (?:i|we) (?:<got_done>|do(?= ))|what(?:'ve i| i(?:'ve)?| got| was|'s been|'?s"
        "| is) <got_done>"
        "|<show> (?:my |what i )?<got_done>(?: <things>)?|(?:completed|finished|done) <things>)"
        "(?: so far)?(?: {days:past})??(?: so far)?",
    ),
    say(i.ShowCalendar(), "(?:<show>|<what_is> (?:on|in)) <the> calendar(?: for)?(?: {days:words})?"),
    say(i.ShowHistory(), "(?:show )?(?:the )?reminder history(?: (?:about|of|to|for) {about:words})?"),
    say(
        i.ShowHistory(asks_why=True),
        "why (?:(?:didn'?t|did not|haven'?t) you|did you not) remind(?:ed)? me(?: (?:about|of|to|for) {about:words})?",
    ),
    say(i.ShowList(is_unclear=True), "<what_is> (?:on|in) <the> list"),
    say(i.ShowList(), "(?:<show>|read(?: me| out)|give me|<what_is> (?:left |still )?(?:on|in)) {name:list}"),
    say(i.ShowList(), "<my>(?=(?:shopping|grocery|groceries)(?: list)?$){name:named_list}"),
    say(i.ShowList(if_known=True), "{name:named_list}", or_new=True),
    say(
        i.ShowList("shopping"),
        "what (?:else )?(?:do|should) (?:i|we) (?:still )?(?:(?:need|have) to )?(?:buy|(?:need|get) (?:from|at) <shop>)"
        "(?: (?:from|at) <shop>)?",
    ),
    say(i.ShowFilter(), "show(?: me)?(?: all)? (?:(?:my|the) )?{which:filter}", or_new=True),
)

_WITHOUT_A_MODEL = (
    say(
        i.Remember(),
        r"(?:remember(?! to | when )(?: that|:|,)?|note(?: that|:| to self:?)|make a note(?: that|:)|keep in mind"
        r"(?: that)?"
        r"|fyi[:,]?|for the record[:,]?) {fact:text}",
    ),
    say(
        i.RunOutOf(list_name="shopping"),
        "(?:<i_am> |(?:i|we)(?:'ve| have)? (?:ran|run) |ran )?(?:(?:almost |nearly |all )?out of|(?:running )?low on)"
        " (?!time|town|office|the |my |ideas|here){things}",
        "(?:i |we )?need (?:more|some) (?!time|help|sleep|rest){things}",
        "we need (?!to |<the> ){things}",
    ),
    say(
        i.AskWhen(),
        "(?:when|what time|what day)(?:'?s| is| are| was| do i (?:have|need)(?: to)?| am i| should i"
        "| will you remind me)"
        " {target:name}(?: due| again)?",
    ),
    say(
        i.Find(),
        "(?:<what_is>|what was|where(?:'?s| is| are)|who(?:'?s| is)) (?:my|our) {words}(?: again)?",
        "(?:where did i|what do you (?:know|remember) about) {words}",
    ),
)

_CALENDAR = (
    say(
        i.SetAlerts("off"),
        "(?:(?:turn|switch) off|stop|no more|no) (?:<the> )?(?:meeting|calendar) <alerts>(?: for <in_calendar>)?",
        "(?:turn |switch )?(?:<the> )?(?:meeting|calendar) <alerts> off",
        "stop reminding me (?:before|about|of) (?:<every> |my )?(?:meetings|every meeting|events)"
        "(?: (?:in|on) <in_calendar>)?",
    ),
    say(
        i.SetAlerts(),
        "<alert_me>(?: {lead:length})? before (?:<every> <meetings>|(?:my )?(?:meeting|event|appointment)s)"
        "(?: starts?)?(?: (?:in|on|from) <in_calendar>)?",
        "<alert_me> {lead:length} before <every> {calendar:word} <meetings>",
        "<alert_me> (?:of|about) <every> <meetings> {lead:length} (?:before(?:hand)?|ahead|in advance|early)",
        "(?:calendar|meeting) alerts",
    ),
    say(
        i.AddEvent(),
        "(?:add|put) {what:text} (?:to|in|into|on) <family_calendar>(?: {when:text})??"
        "(?:,? (?:for|and remind) {members})?",
        "(?:add to )?<family_calendar>(?: for {members})?: {what:text}",
    ),
    say(
        i.ShareEvent(),
        "share {event:name} with (?:<the> )?(?:family|household)",
        "share {event:name} with {members:others}",
        or_new=True,
    ),
    say(i.ShareEvent(stop=True), "(?:remove|take) {event:name} (?:from|off|out of) <family_calendar>"),
    say(
        i.SwapTurn(),
        "(?:swap|switch|trade) (?:my (?:next )?turn|turns|a turn)(?: <at> {target})? with {member:word}",
        "(?:swap|switch|trade) (?:my (?:next )?turn|turns|a turn) with {member:text} <at> {target}",
    ),
)

TABLE = Table(
    rows=(*_CALENDAR, *_DAY, *_SETTINGS, *_LISTS, *_ANSWERS, *_VIEWS, *_CHANGES, *_WITHOUT_A_MODEL),
    blocks={
        "plan_it": "(?:plan|organi[sz]e|schedule|time.?block)(?: out)? (?:the rest of )?(?:my|the) day|make "
        "(?:me )?a plan",
        "did_verb": r"take|do|have|get|go to|gone to|been to|<pasts>|<did>|\w+ed",
        "spread": "spread(?: out)?|distribute|space out|reschedule(?=.* (?:over|across) )",
        "backlog": "(?:all (?:of )?)?<my>(?:over ?due(?: <things>| ones)?|backlog)|everything(?: that'?s"
        "| that is)? overdue",
        "hush": "(?:do not|don'?t) disturb(?: me)?(?: mode)?|dnd|hush",
        "peace": "(?:be )?quiet|leave me alone|(?:mute|silence|hold)(?: <all_rings>| reminders)?|no reminders",
        "all_rings": "(?:them )?all(?: of them| <my>reminders)?|everything",
        "until_done": "(?: until (?:it'?s |i'?m )?done)?",
        "counts": "once|one;twice|two;thrice|three;four;five;six",
        "times": "times?|x|days?",
        "weekly": "(?:(?:a|per|each|every) week|weekly)(?:,? (?:on )?any days?)?(?: at {at:clock})?",
        "going": "(?:<i_am>|(?:i|we)(?:'?ll| will) be)(?: (?:staying|travell?ing|on holiday|on vacation|away))? in"
        "(?! (?:an?|my|our) )|<i_am> (?:going|flying|travell?ing|off) to",
        "meetings": "(?:calendar )?(?:meeting|event|appointment)s?",
        "family_calendar": "(?:<the> )?(?:family|household|shared) calendar",
        "alert_me": "(?:(?:from now on|in future),? )?(?:always )?"
        "(?:(?:remind|alert|notify|ping|warn|tell) (?:me|the user)|(?:send|give|set)(?: me"
        "| the user)? an? <alerts>)",
        "alerts": "(?:reminder|alert|notification)s?",
        "each_meeting": "before (?:(?:every|each|all|any)(?: one)?(?: of)?(?: my| the| their)? (?:[^ ]+ )?<meetings>"
        "|(?:my )?(?:meeting|event|appointment)s)",
        "every": "(?:every|each|all|any)(?: one)?(?: of)?(?: my| the| their)?",
        "alerting": "remind|alert|notif|ping|warn",
        "in_calendar": "(?:<the> )?(?:calendar|{calendar:text}(?: calendar)?)",
        "_it": "(?: (?:it|this|that)(?: one)?)?",
        "my": "(?:(?:my|the|our) )?",
        "me": "me|i|myself",
        "everyone": "us|everyone|everybody",
        "i_am": "i'?m|i am|we'?re|we are",
        "i_have": "(?:(?:i|we)(?:'?ve| have)? )?(?:(?:just|already) )?",
        "want": "i(?: need| want| would like|'d like)",
        "want_to": "(?:<want> to )?",
        "lets": "(?:let'?s |(?:i|we)(?:'ll| will| should)? )?",
        "at": "on|at|with|for|doing|to do|to",
        # "Well done" is praise, and "nearly done" and "when is tax done" tick nothing off.
        "subject": r"(?!(?:well|nicely|job|all|i'?m|i|we'?re|everything|nothing|yes|yep|ok(?:ay)?|already) \S+$"
        r"|(?:if|remind|add|todo)\b|.*\b(?:not|never|nearly|almost|half|when|if|until|\w+n't)\b)",
        # After one of these, an alarm or a meeting is a thing in the world, and none of the bot's records.
        "chore": "(?:(?:i |we )?(?:need|have) to )?(?:buy|order|fix|repair|install|test|call|ring|phone|e-?mail"
        "|text|send|pay"
        "|book|plan|prepare|prep|print|write|ask|arrange|organi[sz]e|schedule|make an?)",
        "called_off": "(?:is |was |got |has been )?(?:cancell?ed|called off)",
        "arrange": "book|call|ring|phone|e-?mail|text|pay|confirm|cancel|plan|prep(?:are)?|ask|arrange"
        "|schedule|buy|order",
        "tick": "[✓✔✅☑]",
        "cross": "(?:tick|check|cross)(?:ed)?",
        "is_done": "(?:(?:is|are) )?(?:(?:all|both) )?(?:done|sorted|<tick>)",
        "snooze": "<want_to>(?:hit |press )?snooze",
        "ring": "(?:it|this|that)(?: one)?|(?:(?:<the>|this|that) )?(?:current )?(?:alarm|timer|<reminder>)",
        "put_off": "(?:(?:postpone|move|push|(?:remind|ask|tell|ping|wake) me|try|maybe|(?:i'?ll |will )?do)<_it> )?"
        "(?:again )?",
        "postpone": "postpone|put off|push|defer|delay",
        "move": "move|change|swap(?= (?:my|the|it) )|reschedule|shift|switch|update|bump|reset|adjust|edit|prepone"
        "|<postpone>|set(?= (?:my"
        "|the|it) )",
        "cancel": "cancel|remove|get rid of|clear|drop(?! off| by| in)|dismiss|ditch",
        "make": "(?:make|set|mark|change|move|put|switch)<_it>(?: (?:as|to|on|in|into))?|it'?s|it is|this is|that'?s",
        "set_the": "(?:(?:move|change|set) (?:the )?)?",
        "no": "no|without(?: an?)?|(?:remove|clear|delete|drop|cancel|turn off|stop)(?: (?:the|its|all))?",
        "prio": "prio(?:rity)?",
        "things": "tasks?|items?|to[- ]?do'?s?|things|stuff|reminders",
        "all": r"everything |all(?: of)?(?: <the>)?(?: <things>| ones)? |<my>(?=overdue(?: <things>| ones)? (?:to"
        r"|until|by) )",
        "a_list": "(?:(?:my|the) )?(?=list |#|.+ list$)(?:list )?",
        "what_is": "wh?at'?s|what is|what are|what",
        "show": "(?:show|list|see|view|open)(?: me)?(?: all)?",
        "plan": "agenda|plan|list|schedule|<things>",
        "is_on": "(?:<what_is>(?: <things> are)? (?:on|due|up|planned|left|coming up|happening)"
        "(?: (?:my|the) (?:list|agenda|schedule|plate))?|what (?:do i have|have i got)(?: on| to do| due| planned)?"
        "|what do i need to do|what am i doing|(?:is there |do i have |have i got )?anything(?: on| due| planned)?"
        "|(?:<show> )?(?:my )?(?:agenda|plans?|schedule|<things>)(?: due)?|am i (?:free|busy)|show(?: me)?"
        "|list)(?: for)?",
        "got_done": "get done|got done|gotten done|done|finish(?:ed)?|completed?|tick(?:ed)? off|accomplish(?:ed)?",
        "shop": "the (?:store|shops?|supermarket|grocery store)",
        "quiet": "quiet (?:hours|time)",
        "brief": "(?:morning|daily) (?:brief(?:ing)?|summary|agenda)",
        "set": "(?:(?:set|change|make|move|send me|give me|i want|i'd like) )?(?:(?:my|the|a) )?",
        "set_to": r"(?::| to| are| is| at)? (?=noon|midnight|from |between |half |quarter |\d)",
        "daily": "(?: every (?:day|morning|night))?",
    },
    polite="(?:can|could|would|will) (?:you|u)|can (?:we|i(?= (?:move|change|cancel|delete|snooze|skip)))",
    correction="no,? wait|wait,? no|actually|sorry|oops|whoops|no+(?=[,.!]| wait| make| i mean| sorry| actually)"
    "|wait(?=[,.!]| no| make"
    "| i mean)"
    "|i meant?|on second thoughts?|scratch that|correction|rather|hm+",
    filler="ok(?:ay)?|k|yes|yep|yeah|ya|yea|so|and|oh|also|alright|right",
    closing="for me|can you do that|instead|then",
    also="(?:oh,? )?(?:and|also)|plus(?! size| one)|then(?= <errand> )|(?:too|as well)$",
    greeting="(?:hi+|hey+|hello|hiya|howdy|yo|sup)(?: there)?|(?:good )?(?:morning|afternoon|evening)|how are you",
    gratitude="thank you kindly|thanks?(?: you| u)?(?: (?:so|very) much| a lot)?|thx|ty|cheers",
    thanks="(?:good ?)?night|brb|sorry|my bad|you too"
    "|(?:that'?s )?(?:great|cool|nice|perfect"
    "|awesome"
    "|good|fine|lovely|brilliant|excellent|amazing)(?: job| one| work)?|(?:sounds|looks|all) good|got it|noted|sure|lol"
    "|(?:ha)+h?|wow|ugh|hm+|oops|(?:good)?bye|see (?:you|ya)(?: later| tomorrow)?|well done|no(?:pe)?"
    "|no worries|never ?mind|nvm|will do|love (?:you|it)|test(?:ing)?|please|mate|man|buddy"
    r"|(?:happy|merry) (?:new year|christmas|easter|holidays|birthday|\w+day)"
    r"|have a (?:good|nice|great|lovely) \w+",
    question="wh?at(?:'?s)?|when(?:'?s)?|where(?:'?s)?|which|who(?:'?s)?|why|how(?:'?s)?|is|are|any(?:thing)?"
    "|(?:was|were|do|does|have|has|will|should|shall|can|could|am)(?= (?:i|we|you|there|he|she|they) )"
    "|did(?= (?:i|we|you|he|she|they) )|(?:does|was|will|has)(?= (?:it|that|the|my) )",
    talk=r"(?:thanks|thank you)(?:(?:,? \w+){1,2}$|, you)|(?:nice|lovely|great) (?:weather|day)|(?:i"
    r"|we)(?! (?:(?:really|still"
    r"|also) )?(?:need|must|should|gotta|ought|want to|got to|have (?:got )?to"
    r"|have (?:an?|the|my) )|'ve got )|im|ive|you|your|u|it|its|that|thats|there|theres|he|she|they|no|not|nah|never"
    r"|this(?= is| was| one)|(?:have|has|did|ca|wo|is|was|could|does)n'?t|don'?t(?! forget)|let'?s|maybe|already|still"
    r"|too|very|almost|nearly|same|again|both|neither|all of|because|but|if|<pasts>|(?:tell|give|show|help|let|wake) me"
    r"|nothing|do not(?! forget)|may i|(?:notify|instruct) me|modify|display|(?:bring|pull|show) up|explain|sing|"
    r"forgot|missed|been|feeling|(?:cancel|stop|delete|remove|edit|change|move|wait|continue|start|more)$"
    r"|(?:make|set|put|do|stop|<move>|<cancel>) (?:it|that|this|them|those)|(?:reschedule|postpone|rename) .+ (?:to|for"
    r"|until)"
    r"|(?:<move>|<cancel>|stop|set|turn|show|list) .*\b(?:alarm|timers?)|remind me|snooze|undo$",
    own_things=r"<reminder>|alarms|(?:my|an?|any|this|next|wake.?up) alarm(?! clock| system)|(?:my|our) (?:\S+ )"
    r"{0,3}(?:lists?|cal[ae]nd[ae]r|schedule|agenda)|(?:shopping|grocery|to.?do) list|lists|(?:on|in|from) "
    r"(?:the )?(?:cal[ae]nd[ae]r|list)|(?:all|any|next) (?:\S+ ){0,3}(?:events?|appointments|meetings)|(?:remove"
    r"|clear|delete|rid of) (?:\S+ ){0,3}(?:list|events?|alarm)|(?:tell|show) me|(?:want|need|like) to (?:know|hear)"
    r"|^(?!<chore>\b).*\b(?:(?<!smoke )(?<!fire )(?<!car )(?<!burglar )(?<!house )alarm(?! clock| system| code| batter)"
    r"|events|meetings|(?:this|that|last) event|(?:the|up) list|snooze)"
    r"|(?:remove|clear|erase|delete|eliminate) (?:\S+ ){0,4}(?:meeting|appointment|entry|item)"
    r"|cancel (?:\S+ ){0,2}(?:meeting|event)|clear (?:my|the) (?:day|week|morning|afternoon)|^list (?:my|all"
    r"|the things)",
    statement=r"is|are|was|were|\w+n't(?! forget)|(?:not|nearly|almost|half) (?:yet|done|finished|<pasts>)",
    aside=r"instead|from now on|any ?more|^(?:\w+ )?(?:everything|all of (?:it|them))(?: (?:on|for|to|from) |$)"
    r"|can wait"
    r"|^(?:the )?(?:weather|forecast)|^(?:translate|define|convert|calculate|gimme|nvm|reopen|undelete|unmark|youre)"
    r"|^(?:my )?plans for|^wait (?:what|a)|^on (?:it|my way)$|^(?:go on|go ahead|carry on|continue)$"
    r"|^(?:un)?subscribe (?:to|from) (?:https?|webcal):|^make .* a week$"
    r"|^make .* (?:private|shared|public)$|^unshare|^(?:stop|quit|no more) (?:remind|nagg|notify|alert|ping)ing"
    r"|hurts|sucks|^(?:the )?wrong \w+$|^(?:a )?(?:bit|little|lot|much) (?:later|earlier)|^(?:after|before) \w+$"
    r"|^(?:stop|shut|switch|turn)(?: it)? (?:off|down|now|ringing|that)(?: now)?$|how (?:many|long"
    r"|much) \w+ (?:i|are|is)"
    r"|(?:removed|deleted)$|^(?!<errand> )(?:(?:\S+ ){1,3}ones|the \S+ one)$"
    r"|^(?:long|bad|rough|busy|good|great|what a) (?:day|night|week)|(?:is|are|'s) (?:off$|cancell?ed)"
    r"|^(?:good luck|safe (?:travels|trip|journey|flight))(?! card)|^(?:get well soon|sleep (?:well|tight))$"
    r"|^(?:ugh+|argh+|phew|omg|meh|congrats|congratulations)|^(?:[ap]\.?m|then)$|(?<!thank )you (?:later|back|soon)",
    how_often={
        "every day": "daily",
        "every night": "nightly",
        "every week": "weekly",
        "every 2 weeks": "bi-?weekly|fortnightly",
        "every month": "monthly",
        "every year": "yearly|annual",
    },
    today="today",
    errand="buy|get|order|pick|grab|collect|fetch|call|ring|phone|take|pay|send|mail|post|email|text|write|submit|go"
    "|visit|see|meet|make|cook|bake|feed|give|bring|find|tell|ask|talk|book|clean|wash|tidy|water|fix|repair|renew"
    "|return|file|walk|check|pack|print|read|review|sign|prepare|prep|plan|thank|invite|sell|charge|replace"
    "|wrap|cancel",
    heading="(?:(?:my|a|some|the|new|quick|here'?s|here are|add|add these) )*"
    "(?:brain ?dump|to[- ]?do'?s?(?: list)?|tasks|list|errands|chores|(?:things|stuff)(?: to do| i need to do)?|these)"
    "|i (?:need|have) to",
    asks_to_remind="remind me (?:to|about|that|of)(?! my (?:alarms|list)| the (?:tasks|items|alarms? i|date of))"
    "|remind me(?= (?:when|if|once|after|before) i )"
    r"|remind me(?= (?!<question>\b|again|later)(?:\S+ ){1,5}(?:to|about) [^\W\d]+ \S)",
    it="it|this|one|last|latest|please",
    reminder="reminders?|alerts?|notifications?",
    reminders="reminders|alerts|notifications",
    the="the|an?|my|our",
    small="to|for|about|of|on|at|in|with|from|re|regarding|that|says?|is|was|set|i|me|s|some|time|up|out|back"
    "|already|just"
    "|now|and",
    other_records="files?|documents?|docs?|reports?|notes?|facts?|jobs?|photos?|pictures?|messages?|chat"
    "|mails?|emails?|rules?|instructions?",
    generic="appointment|appt|task|todo|item|thing|one|this|entry|event|alarm|timer",
    conjunction="and",
    number=r"no\.?|numbers?|items?",
    past=r"(?!(?:need|feed|shed|weed|seed|shred|speed|bleed)\b)(\w{2,}?)(?:(?<=p)p|(?<=g)g|(?<=t)t|(?<=n)n|"
    r"(?<=m)m)?i?ed",
    deeds={
        "buy|get|need|order|pick|grab|collect|fetch": "bought|got|ordered|picked|grabbed|collected|fetched",
        "call|ring|phone": "called|rang|rung|phoned",
        "take|have|eat|drink": "took|taken|had|ate|eaten|drank",
        "pay": "paid|payed",
        "send|mail|post|email|text|write|submit": "sent|mailed|posted|emailed|texted|wrote|written|submitted",
        "go|visit|see|meet": "went|visited|saw|met",
        "make|cook": "made",
        "feed": "fed",
        "give|bring": "gave|given|brought",
        "find": "found",
        "tell|speak|talk": "told|spoke|talked",
        "sweep": "swept",
        "hang": "hung",
        "throw": "threw",
        "sell": "sold",
        "run": "ran(?! out)",
        "swim": "swam|swum",
        "drive": "drove",
        "ride": "rode",
        "draw": "drew",
        "sing": "sang",
        "teach": "taught",
        "sleep": "slept",
        "book": "booked",
        "clean|wash|tidy": "cleaned|tidied",
    },
    verbs="do|finish|water|fix|renew|return|file|walk|check",
    enough="bought|got|paid|picked|grabbed",
    did="did|finished|completed|sorted|handled",
    more="another|more|extra",
    some="some |more ",
)
