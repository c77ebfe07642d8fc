"""The table of what people say to the bot in German."""

from phrases import intents as i
from phrases.table import CARD, CHOICE, EDIT, FRESH, RING, SPOKEN_OF, Table, say

_ROWS = (
    # The day as a whole
    say(
        i.PlanDay(),
        "plane?(?: mir)? (?:meinen|den) tag(?: (?:für )?{day:moment})?|(?:meinen |den )?tag planen|tagesplan",
    ),
    say(
        i.Show("now"), "was (?:soll|kann|sollte) ich (?:jetzt|nun|als nächstes|zuerst) (?:tun|machen)|was (?:jetzt|nun)"
    ),
    say(i.Show("habits"), "(?:<show> )?(?:meine )?gewohnheiten|was habe? ich verpasst"),
    say(i.ShowHabit(), "wie oft habe? ich {target:name} (?:verpasst|vergessen|<pasts>|<did>)"),
    *(
        say(
            i.AskIfDone(days_ago=ago),
            f"(?={ahead})habe? ich(?: <on_the_day>)* {{target:name}}(?: <on_the_day>)* (?:<pasts>|<did>|\\w*ge\\w+)",
        )
        for ago, ahead in ((1, ".* gestern "), (0, "(?!.*gestern )"))
    ),
    say(
        i.SpreadOverdue(),
        "verteile? <backlog>(?: (?:auf|über) (?:die )?(?:nächsten? |kommenden? )?{over:length})?",
        "<backlog>(?: (?:auf|über) (?:die )?(?:nächsten? |kommenden? )?{over:length})? verteilen",
    ),
    say(
        i.MoveDay(),
        "<move> alles(?:(?: von| für)? {day:moment})?? auf {to:moment}",
        "alles(?:(?: von| für)? {day:moment})?? auf {to:moment} verschieben",
    ),
    say(i.Hush(is_for_later=True), "<hush> (?:morgen|am \\w+)|(?:morgen|am \\w+) <hush>"),
    say(i.Hush(is_over=True), "<hush> (?:<off>|beenden)|du darfst wieder stören"),
    say(
        i.Hush(),
        "<hush>(?: <on>)?",
        "(?:<hush>|ruhe) (?:für |bis )?{until:delay}",
        "(?:störe? mich )?(?:für |bis |die nächsten )?{until:delay}(?: lang)? nicht stören",
        "störe? mich (?:für |bis )?{until:delay}(?: lang)? nicht",
    ),
    say(
        i.SnoozeAll(),
        "alles? (?:(?:für |um )?{until:minutes} )?schlummern",
        "schlummere? alles?(?: (?:für |um )?{until:minutes})?",
    ),
    say(i.ChangeSetting("nag", "off"), "nicht (?:mehr )?(?:immer|standardmäßig) nach(?:klingeln|haken)"),
    say(i.ChangeSetting("nag", "on"), "(?:immer|standardmäßig) nach(?:klingeln|haken)|hake? immer nach"),
    say(i.ChangeSetting("nag"), "(?:immer|standardmäßig) {value:interval} nach(?:klingeln|haken)"),
    say(i.SetGoal(), "erinnere? mich {times:count} <weekly>(?: daran,?| ans?| an das)? {task:title}"),
    say(i.SetGoal(), "ich (?:will|möchte) {times:count} <weekly> {task:title}"),
    say(
        i.SetGoal(is_bare=True),
        r"(?!(?:<talk>|<question>)\b){task:title},? {times:count} <weekly>",
        "{times:count} <weekly> {task:title}",
    ),
    say(
        i.BackHome(is_called_off=True),
        "(?:<the> )?reise (?:fällt aus|ist abgesagt)|sage? (?:<the> )?reise ab|(?:<the> )?reise absagen",
    ),
    say(
        i.Away(),
        "<i_am> (?:vo[nm]|ab) {since:date} bis(?: zum)? {until:date} in (?:den |der )?{place}",
        "<i_am> in (?:den |der )?{place},? (?:vo[nm]|ab) {since:date} bis(?: zum)? {until:date}",
        "(?:vo[nm]|ab) {since:date} bis(?: zum)? {until:date} (?:bin ich|sind wir) in (?:den |der )?{place}",
    ),
    # Settings and trips
    say(i.ChangeSetting("quiet", "off"), "<switch><quiet> <off>|keine <quiet>(?: mehr)?"),
    say(i.ChangeSetting("quiet", "on"), "<switch><quiet> <on>"),
    say(i.ChangeSetting("quiet"), "<switch><quiet>:?(?: ist| auf)? <from>{value:hours}"),
    say(i.Hush(), "<hush> <from>{hours:hours}"),
    say(i.ChangeSetting("brief", "off"), "<switch><brief> <off>|keinen? <brief>(?: mehr)?"),
    say(i.ChangeSetting("brief", "on"), "<switch><brief> <on>"),
    say(i.ChangeSetting("brief"), "<switch><brief>:? {value:clock}"),
    say(i.ChangeSetting("review", "off"), "<switch>wochenrückblick <off>|keinen? wochenrückblick(?: mehr)?"),
    say(i.ChangeSetting("review", "on"), "<switch>wochenrückblick <on>"),
    say(i.ChangeSetting("dates", "day"), "(?:datum:? )?tag zuerst"),
    say(i.ChangeSetting("dates", "month"), "(?:datum:? )?monat zuerst"),
    say(i.BackHome(), "(?:<i_am> )?(?:wieder (?:zu ?hause|daheim|zurück|da))|<i_am> (?:zurück|zu ?hause|daheim)"),
    say(
        i.Away(),
        "<i_am> (?:bis|für) {until:delay} in (?:den |der )?{place}",
        "<i_am> (?:jetzt |gerade )?in (?:den |der )?{place},? (?:bis|für) {until:delay}",
    ),
    # Lists
    say(i.ShareList(), "teile? {name:named_list}", "{name:named_list} teilen"),
    say(i.ShareList(stop=True), "{name:named_list} nicht mehr teilen"),
    say(i.ChangeMany("date", "overdue"), "<move> alles? überfälligen?(?: aufgaben)? {to:time}"),
    say(
        i.ChangeMany("date"),
        r"<move> <all>{which:filter} um (?!.* uhr){to:later}",
        "<move> <all>{which:filter} (?=auf ){to:moment}",
        "<all>{which:filter} (?=auf ){to:moment} verschieben",
    ),
    say(i.ChangeMany("list"), "<move> <all>{which:filter} (?:auf|in) {to:named_list}"),
    say(i.ChangeMany("done"), "hake? <all>{which:filter} ab", "markiere? <all>{which:filter} als <done>"),
    say(i.ChangeMany("done"), "<all>{which:filter}(?: ist)? (?:<done>|abhaken)"),
    say(i.ChangeMany("untag"), "<delete> @{to:word} (?:von|bei|aus) <all>{which:filter}"),
    say(i.ChangeMany("delete"), "<delete> <all>{which:filter}", "<all>{which:filter} löschen"),
    say(i.ChangeMany("archive"), "archiviere? <all>{which:filter}"),
    say(i.ChangeMany("priority", to="high"), "(?:markiere?|mache?|setze?) <all>{which:filter}(?: als| auf)? <high>"),
    say(i.ChangeMany("priority", to="low"), "setze? <all>{which:filter} auf niedrige priorität"),
    say(i.ChangeMany("tag"), "(?:markiere?|tagge?) <all>{which:filter} mit @{to:word}"),
    say(i.ChangeMany("rename"), "benenne? {which:named_list} in {to:title} um"),
    say(i.ChangeMany("merge"), "führe? {which:named_list} mit {to:filter} zusammen"),
    say(i.ChangeMany("archive list"), "archiviere? {which:named_list}"),
    say(i.ChangeMany("restore"), "stelle? {which:named_list} wieder her"),
    say(
        i.HandOver(),
        "(?:gib|übergib|übertrage?|delegiere?) {target} an {member:word}(?: ab| weiter)?",
        "{target} an {member:word} (?:übergeben|abgeben|delegieren)",
        or_new=True,
    ),
    say(
        i.TakeTurns(stop=True),
        "(?:<at> {target} )?nicht mehr abwechseln",
        "<take_turns>(?: <at> {target})? nicht mehr ab",
    ),
    say(
        i.TakeTurns(),
        "<take_turns> mit {members:others}(?: <at> {target})? ab",
        "<take_turns> <at> {target} mit {members:others} ab",
        "<take_turns>(?: <at> {target})? ab",
        "<at> {target}(?: mit {members:others})? abwechseln",
    ),
    # Answers
    say(i.Undo(), "rückgängig(?: machen)?|mache? (?:das|es) rückgängig"),
    say(i.Choose(1), "(?:<the> )?erste", only=CHOICE),
    say(i.Choose(2), "(?:<the> )?zweite", only=CHOICE),
    say(i.Choose(3), "(?:<the> )?dritte", only=CHOICE),
    say(i.Leave(), "abbrechen|vergiss es|egal|nein|nee|nö|nichts", only=EDIT),
    say(i.Leave(), "(?:ach,? )?vergiss ?(?:es|das|'?s)|doch nicht|lass (?:es|mal)|egal|schon gut", only=SPOKEN_OF),
    say(i.WaitLonger(), "noch nichts?|weiter warten|ich warte noch"),
    say(i.Arrived(), "{target} (?:ist|sind) (?:da|angekommen)"),
    say(i.Done(), "ja|jawohl|jep|jo|habe? ich(?: schon)?", only=RING),
    say(
        i.Done(),
        "(?:(?:ist|schon|alles|bereits|bin|<have>|es|das) )*<done>",
        "(?:<done>|abhaken|hake?):? {target:numbers}(?: ab)?",
        "(?:hake?|streiche?) {target} (?:auf|von|in) {list_name:list} ab",
        "{target:numbers}(?: ist| sind)? (?:<done>|abhaken)",
        "hake? {target} ab",
        "<unnegated>{target:name} habe? ich(?: schon)?",
        "markiere? {target} als <done>",
        "(?:erledigt|fertig):? (?:mit )?{target}",
        "<unnegated>(?:<have> )?{target:name}(?: ist| sind| <have>)? (?:<done>|abhaken)",
        "<unnegated>(?:<have>|schon|ist)(?: (?:<it>|schon|gerade|eben|bereits))* {deed}",
        "<unnegated><have> {target} {deed}",
        "<unnegated>(?:ich )?bin (?=<today> ){target} {deed}",
    ),
    say(i.Done(), "{deed}", "<unnegated>{target:name}(?: ist| sind| <have>)? {deed}", or_new=True),
    say(
        i.Snooze(),
        "schlummern?|snooze|erinnere? mich (?:später )?<again>",
        "(?:schlummern?|snooze)(?: für| um)? {until:minutes}",
        "(?:schlummern?|snooze|erinnere? mich <again>)(?: bis)? {until:delay}",
        "erinnere? mich {until:delay} <again>",
        "{until:delay} schlummern",
    ),
    say(
        i.Snooze(),
        "<excuse>(?:mach ich |erinnere? mich )?(?:später|nachher|gleich)",
        "(?:jetzt|noch|gerade|grad) nicht|nicht jetzt",
        "(?:<again> )?in {until:minutes}(?: <again>)?",
        "(?:noch|gib mir|verschieben?(?: es| das)? um) {until:minutes}",
        "(?:(?:erinnere? mich|verschieben?(?: es| das)?|mach ich|erst|<again>) )?{until:delay}(?: <again>| später)?",
        only=RING,
    ),
    say(i.ChangeSeries("skip"), "(?:diesmal|heute) nicht(?: mehr)?", only=RING),
    say(i.ChangeSeries("pause"), "stopp?|hör auf", only=RING | CARD),
    say(
        i.ChangeSeries("skip"),
        "(?:{target} )?(?:überspringen|auslassen)",
        "überspringe?(?: {target})?",
        "lass {target} aus",
    ),
    say(
        i.ChangeSeries("pause"),
        "(?:pause|pausieren?|pausier)(?: {target})?? (?:bis|für) {until:delay}",
        "{target} (?:bis|für) {until:delay} pausieren",
        "pause|pausieren",
        "pausiere? {target}",
    ),
    say(i.ChangeSeries("resume"), "fortsetzen", "setze? {target} fort"),
    say(i.ChangeSeries("pause"), "{target} pausieren", or_new=True),
    say(i.ChangeSeries("resume"), "{target} fortsetzen", or_new=True),
    # Looking
    say(i.Show("help"), "hilfe|was kannst du(?: alles)?"),
    say(i.Show("overdue"), "(?:was ist |<show> )?(?:<the> )?überfällig(?:es|en?)?(?: aufgaben)?"),
    say(i.Show("week"), "<is_on> diese woche<planned>|meine woche"),
    say(i.ShowDay(), "<is_on> {day:moment}<planned>"),
    say(
        i.Show("reminders"),
        "(?:<show> )?(?:alle )?(?:meine )?erinnerungen(?: an| anzeigen)?|welche erinnerungen habe? ich",
        "was (?:kommt|steht|ist) als nächstes(?: an| dran)?",
    ),
    say(i.Show("lists"), "(?:<show> )?(?:meine |alle )?listen|welche listen (?:habe? ich|gibt es)"),
    say(i.Show("list"), "(?:meine )?(?:liste|aufgaben|to-?dos)|was (?:muss ich|ist) noch (?:tun|machen|zu tun|offen)"),
    say(i.Show("list"), "<show>(?: mal)? alles|was (?:fehlt|bleibt) noch"),
    say(i.Show("settings"), "(?:<show> )?(?:<the> )?einstellungen"),
    say(i.Show("waiting"), "worauf warte ich(?: noch)?"),
    say(i.ShowDone(), "was habe? ich(?: {days:past})??(?: schon| alles)? (?:erledigt|geschafft|gemacht)"),
    say(i.ShowList(is_unclear=True), "was (?:steht|ist) auf <the> liste"),
    say(i.ShowList(), "(?:<show>|was (?:steht|ist)(?: noch| alles)? (?:auf|in)) {name:list}(?: an)?"),
    say(i.ShowList("einkauf"), "(?:<the> )?einkaufs(?:liste|zettel)"),
    say(
        i.ShowList("einkauf"),
        "was (?:muss ich|müssen wir|soll ich)(?: noch)? (?:ein)?kaufen|was brauchen wir(?: noch)?",
    ),
    say(i.ShowList(if_known=True), "{name:named_list}", or_new=True),
    say(i.ShowFilter(), "<show> (?:<the> |alle )?(?:liste )?{which:filter}(?: aufgaben)?(?: an)?", or_new=True),
    # Changes
    say(
        i.Set("task"),
        "benenne? {target} (?:in|zu) {value:title} um",
        "benenne? {target} um (?:in|zu) {value:title}",
        "(?:{target} )?umbenennen(?: in| zu|:) {value:title}",
        "{target} in {value:title} umbenennen",
        "nenne? (?:es|das) {value:title}",
    ),
    say(i.Set("note"), "notiz:? {value:text}", only=CARD),
    say(i.Set("length"), "(?:das |es )?(?:dauert|braucht) (?:etwa |ungefähr )?{value:length}", only=FRESH),
    say(i.Set("priority", "low"), "niedrige priorität|(?:(?:das )?ist )?(?:nicht wichtig|unwichtig)", only=FRESH),
    say(i.Set("priority", "high"), "(?:(?:das |es )?ist )?<high>", only=FRESH),
    say(i.Set("priority", "high"), "(?:markiere?|mache?|setze?) {target}(?: als| auf)? <high>"),
    say(i.Set("list"), "<move> {target} (?:auf|in) {value:named_list}"),
    say(i.Clear("deadline"), "(?:keine|ohne) frist", only=FRESH),
    say(i.Clear("remind"), "(?:keine|ohne) erinnerung", only=FRESH),
    say(
        i.Clear("remind"),
        "erinnere? mich nicht mehr(?: {target})?",
        "(?:schalte?|stelle?|mache?) {target:reminder} (?:aus|ab)",
        "(?:stoppe?|deaktiviere?) {target:reminder}",
    ),
    say(i.Move(field="deadline"), "(?:fällig|frist:?|bis(?: spätestens)?) {to:time}", only=FRESH),
    say(i.Move(field="remind"), "erinnere? mich {to:time}(?: daran)?", only=CARD),
    say(i.Move(), r"(?!\d+$){to:time}", only=FRESH),
    say(
        i.Move(),
        "(?:<correction>[,.!]* )+{to:time}",
        "nicht {was:moment},?(?: sondern| lieber)? {to:time}",
        "mache? (?:es|das|daraus) {to:time}",
        "mache? {to:time} (?:draus|daraus)",
        only=SPOKEN_OF,
    ),
    say(
        i.Move(),
        "<move> {target} vo[nm] {was:moment} (?=auf ){to:time}",
        r"<move>(?: {target})?? um (?!.* uhr){to:later}(?: nach hinten)?",
        r"<move>(?: {target})??(?: um)? {to:later} nach hinten",
        r"(?:<move>|ziehe?)(?: {target})??(?: um)? {to:earlier} (?:vor|nach vorne?)",
        "<move>(?: {target})?? (?=auf |.* (?:später|früher)$){to:time}",
        "(?:{target} )??(?=auf ){to:time} (?:(?:ver)?schieben|verlegen|ändern|verschoben|verlegt)",
        "{target} (?:verschieben|verlegen|verschoben) (?=auf ){to:time}",
        "{target} um {to:later} verschieben",
        "{target:name} (?:ist jetzt|(?:ist )?doch(?: erst| schon| lieber)?|lieber) {to:moment}",
    ),
    say(i.Delete(), "löschen|entfernen|weg damit", only=SPOKEN_OF),
    say(
        i.Delete(),
        "(?:<delete>|nimm) {target} (?:von|aus) {list_name:list}(?: runter| raus)?",
        "{target} (?:von|aus) {list_name:list} (?:löschen|streichen|entfernen|nehmen)",
        "<delete> {target}",
        "vergiss (?!nicht|es$){target}",
        "{target:name} (?:brauche? ich nicht mehr|kann weg|kannst du löschen)",
    ),
    say(i.Delete(is_news=True), "{target:name} (?:fällt aus|ist abgesagt|wurde abgesagt)"),
    say(
        i.Delete(), "{target} (?:löschen|entfernen|streichen)", "storniere? {target}", "sage? {target} ab", or_new=True
    ),
    # With no model
    say(i.Remember(), "(?:merke? dir|notiere?(?: dir)?(?=,? dass|:)|notiz(?=:)|zur info)[,:]?(?: dass)? {fact:text}"),
    say(
        i.RunOutOf(list_name="einkauf"),
        "wir haben keine?n? (?!zeit|lust|ahnung){things} mehr",
        "(?!ich |wir |es |das ist){things} (?:ist|sind) alle",
        r"(?:wir )?brauchen (?:noch )?(?!mehr zeit|hilfe){things}",
    ),
    say(i.AskWhen(), "(?:wann|um wie ?viel uhr) (?:ist|sind|war|habe? ich|muss ich)(?: noch ?mal)? {target:name}"),
    say(i.Find(), "(?:was|wie|wo) (?:ist|war|lautet) (?:noch ?mal )?(?:mein|unser)e? {words}"),
)

_CALENDAR = (
    say(
        i.SetAlerts("off"),
        "<switch>(?:termin|kalender)(?:erinnerungen|hinweise)(?: für <in_calendar>)? <off>|keine (?:termin|kalender)"
        "(?:erinnerungen|hinweise)(?: mehr)?",
    ),
    say(
        i.SetAlerts(),
        "(?:erinnere?|benachrichtige?) mich(?: bitte| immer)*(?: {lead:length})? <each_meeting>"
        "(?: (?:im|in|aus) <in_calendar>)?",
        "kalenderhinweise",
    ),
    say(
        i.AddEvent(),
        "(?:trage?|setze?|schreibe?) {what:text} in <family_calendar>(?: ein)?(?:,? für {members})?",
        "<family_calendar>(?: für {members})?: {what:text}",
    ),
    say(i.ShareEvent(), "teile? {event:name} mit der familie", "teile? {event:name} mit {members:others}", or_new=True),
    say(i.ShareEvent(stop=True), "(?:nimm|entferne?) {event:name} aus <family_calendar>"),
    say(
        i.SwapTurn(),
        "tausche?(?: einmal| diesmal| meine runde| meinen dienst) (?:beim? |für )?{target} mit {member:text}",
        "tausche?(?: einmal| diesmal)? mit {member:text} (?:beim?|für) {target}",
    ),
)

TABLE = Table(
    rows=(*_CALENDAR, *_ROWS),
    blocks={
        "all": "(?:alle[sm]|allen? (?:aufgaben|einträgen?|punkten?)) (?:(?:in|auf|aus|von|mit|unter) )?",
        "take_turns": "wir wechseln uns|ich wechsle mich|wechsle mich",
        "at": "beim?|für",
        "on_the_day": "heute|gestern|schon|bereits|früh|morgen|abend",
        "backlog": "(?:<the> |alles? )?(?:überfällige[ns]?(?: aufgaben)?|rückstand)",
        "hush": "nicht stören|störe? mich nicht",
        "counts": "ein;zwei;drei;vier;fünf;sechs",
        "times": "-?mal|x",
        "weekly": "(?:(?:pro|die|in der|jede) woche|wöchentlich)(?: (?=um ){at:clock})?",
        "meetings": "(?:termin(?:en?)?|meetings?|besprechung(?:en)?)",
        "family_calendar": "(?:<the> )?(?:familienkalender|gemeinsamen kalender)",
        "each_meeting": "vor (?:jede[mr]|allen(?: meinen)?|meinen) <meetings>",
        "alerting": "erinner|benachrichtig|hinweis|bescheid",
        "me": "mich|mir|ich",
        "everyone": "alle|uns",
        "in_calendar": "(?:<the> )?(?:kalender|(?:kalender )?{calendar:text})",
        "i_am": "(?:ich )?bin|wir sind",
        "have": "(?:ich |wir )?(?:habe?n?|hab'?s)(?: ich)?",
        "done": "erledigt|fertig|gemacht|geschafft|abgehakt",
        "unnegated": r"(?!.*\b(?:nicht|kein\w*|fast|nie|gut|muss|müssen|soll|werden)\b)",
        "again": "noch ?mal|noch einmal|erneut|wieder",
        "move": "verschiebe?|schiebe?|verlege?|ändere?|lege?(?= .+ auf )",
        "delete": "lösche?|entferne?|streiche?",
        "high": "hohe priorität|(?:sehr )?wichtig|dringend",
        "show": "zeige?(?: mir)?|öffne",
        "is_on": "(?:was (?:steht|liegt|ist|gibt es|gibt'?s)|was (?:habe?|muss) ich|habe? ich|steht"
        "|(?:meine )?(?:aufgaben|termine))(?: für)?",
        "planned": "(?: noch| so| alles| etwas| was)*(?: an| vor| los| geplant| fällig| zu tun| tun| machen| termine)?",
        "switch": "(?:(?:schalte?|stelle?|setze?|mache?|schicke? mir) )?(?:<the> )?",
        "on": "an|ein|einschalten|aktivieren",
        "off": "aus|ab|ausschalten|abschalten|deaktivieren",
        "from": "(?:von |zwischen )?",
        "quiet": "ruhezeit(?:en)?|nachtruhe",
        "brief": "überblick|tagesübersicht|morgenübersicht|tagesüberblick|morgenbriefing|briefing",
    },
    polite="(?:kannst|könntest|würdest) du(?=.*(?:en|ern)$)|(?:können|könnten) sie",
    correction="doch(?: lieber| erst| schon)?|lieber|besser|nein|nee|ach nee?|ach nein|sorry|ups|moment|warte(?=,)"
    "|ich meinte?|eher|stattdessen",
    filler="ok(?:ay)?|ja|also|und|ach|so|gut",
    closing="stattdessen|mal",
    also="und|auch|außerdem|dann|danach",
    greeting="hallo|hi|hey|moin(?: moin)?|servus|huhu|grüß (?:dich|gott)|guten (?:morgen|tag|abend)|na|wie geht'?s"
    "(?: dir)?",
    gratitude="tausend dank|danke(?: ?schön| dir| sehr)?|(?:vielen|besten|lieben) dank",
    thanks="alles gut|dir auch|super|prima"
    "|perfekt|toll|klasse|top|cool|passt"
    "|alles klar|sehr gut|gut gemacht|verstanden|genau|klar|tschüss?|ciao|bis (?:später|morgen|dann|bald)|gute nacht"
    "|nein"
    "|nee|egal|bitte|schön"
    r"|(?:schöne[ns]?|frohe[ns]?) (?:neues(?: jahr)?|wochenende|tag|abend|feierabend"
    r"|\w+tage?|weihnachten|ostern)"
    "|guten rutsch|was für ein tag",
    question=r"was|wann|wo(?:hin|her|rauf|für)?|wer|wen|wem|wie(?:so|viel)?|warum|weshalb|welche\w?|gibt'?s|gibt es"
    "|(?:hast|bist|weißt|kennst) du",
    talk=r"danke(?:,? \w+){1,2}$|ich(?! (?:muss|müsste|sollte?|will|wollte|möchte|brauche?|darf nicht))|wir(?! "
    r"(?:müssen|sollten|wollen"
    r"|brauchen))"
    r"|du|es|er|das (?:ist|war|geht|passt|stimmt)|mir|mich|nicht(?! vergessen)|noch nicht|keine?|habe?|hab'?s|bin"
    r"|ist|war"
    r"|schon|vielleicht|aber|weil|erzähle?|erkläre?|(?:sag|zeig|gib|hilf)e? mir|<move>|<delete>|benenne?|erinnere? mich"
    r"|mache? (?:es|das)|abbrechen$|.* <pasts>$",
    own_things=r"<reminder>|\w*timer|(?:den|meinen?|alle) (?:wecker|alarme?)|(?:meine[nrm]?|der|im) (?:\w*liste"
    r"|kalender)",
    statement="ist|sind|war|waren",
    aside=r"regnet|schneit|(?:nicht|nix)(?: mehr)?$|^alles?(?: \w+)?$|^(?:das )?wetter(?:bericht)?|stattdessen"
    r"|ab (?:jetzt|sofort)"
    r"|kannst du|kann (?:weg|warten)|^zeige?|abgesagt|verschoben|^falsch\w*(?: \w+)?$|^(?:nach|vor) de[mr] \w+$"
    r"|^(?:gute[ns]? (?:besserung|reise|fahrt|appetit)|viel (?:glück|erfolg|spaß)|schlaf gut|puh|uff)",
    how_often={
        "every day": r"täglich\w*",
        "every week": r"wöchentlich\w*",
        "every 2 weeks": r"zweiwöchentlich\w*",
        "every month": r"monatlich\w*",
        "every year": r"jährlich\w*",
    },
    today="heute",
    errand=r"(?:.* )?(?!\w*schieben|\w*ge\w+en$)\w{2,}(?:en|ern|eln)$",
    heading="(?:(?:meine|neue|noch) )?(?:to-?dos?|aufgaben|liste|zu erledigen|zu tun|erledigen)|ich muss(?: noch)?",
    asks_to_remind="erinnere? mich(?: bitte)?(?:(?: daran| dran| an| ans)(?:,? dass)?"
    "|(?= (?!<question> ).+ \\w*zu ?\\w+n$))",
    it="es|ihn|sie|dies|diese[nrs]?|letzte[ns]?|wieder",
    reminder="erinnerung(?:en)?",
    reminders="erinnerungen",
    the="der|die|das|den|dem|des|eine?[mnr]?|meine?[mnr]?|unsere?[mnr]?",
    small="uhrzeit|an|ans|am|für|fürs|zu[mr]?|mit|vo[nm]|bei|beim|im|in|ins|auf|wegen|um|ich|mir|mal|doch|schon"
    "|gerade|eben"
    "|bereits"
    "|noch|und|daran|jetzt",
    other_records="datei(?:en)?|dokumente?|berichte?|notiz(?:en)?|fotos?|bilder|bild|nachricht(?:en)?|chat"
    "|mails?|regeln?",
    generic="termin|aufgabe|eintrag|punkt|sache|wecker|timer",
    conjunction="und",
    number=r"nr\.?|nummer|punkt",
    suffix="termin",
    inflects=True,
    past=r"(\w*?)ge(\w{2,}?)(?:e?t|en)|((?:be|er|ver|ent|über)\w{2,}?|\w{2,}ier)e?t",
    deeds={
        "kaufen|einkaufen|besorgen|holen|abholen|bestellen": "gekauft|eingekauft|besorgt|geholt|abgeholt|bestellt",
        "nehmen|einnehmen|essen|trinken": "genommen|eingenommen|geschluckt|gegessen|getrunken",
        "zahlen|bezahlen|überweisen": "gezahlt|bezahlt|überwiesen",
        "anrufen": "angerufen",
        "schicken|abschicken|senden|schreiben|abgeben": "geschickt|abgeschickt|gesendet|geschrieben|abgegeben",
        "bringen|rausbringen|wegbringen": "gebracht|rausgebracht|weggebracht",
        "schwimmen": "geschwommen",
        "giessen": "gegossen",
        "waschen|putzen|aufräumen": "gewaschen|geputzt|aufgeräumt",
    },
    verbs="machen|erledigen|buchen|füttern|wechseln|reparieren|verlängern|gehen",
    enough="gekauft|eingekauft|besorgt|geholt|abgeholt|bezahlt|gezahlt|überwiesen",
    did="erledigt|gemacht|geschafft",
    more="noch|weitere|mehr",
    later="(?:um )?(.+) später",
    earlier="(?:um )?(.+) früher",
    before="(.+) (?:vorher|davor)",
    before_a_time="auf|erst|schon",
    some="(?:die|der|das) ",
    filters={
        "overdue": "überfällig(?:e[ns]?)?",
        "done": "erledigt(?:e[ns]?)?",
        "high": "(?:wichtig|dringend)(?:e[ns]?)?",
    },
)
