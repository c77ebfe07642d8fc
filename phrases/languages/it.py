"""Italian."""

from phrases import intents as i
from phrases.table import CARD, CHOICE, EDIT, FRESH, RING, SPOKEN_OF, Table, say

_ROWS = (
    # The day as a whole
    say(i.PlanDay(), "(?:pianifica|organizza)(?:mi)? la (?:mia )?giornata(?: (?:di |per )?{day:moment})?"),
    say(i.Show("now"), "<what>(?:faccio|devo fare|dovrei fare) (?:adesso|ora)"),
    say(i.Show("habits"), "(?:<show> )?(?:le )?(?:mie )?abitudini"),
    say(i.ShowHabit(), "(?:qual è )?la mia serie (?:di|per) {target:name}"),
    say(
        i.SpreadOverdue(),
        "(?:distribuisci|spalma) (?:le (?:mie )?(?:cose|attività) (?:scadute|in ritardo)|gli arretrati)"
        "(?: (?:su|in|sull[ea]|nell[ea]|nei|sui) (?:prossim[aei] )?{over:length})?",
    ),
    say(i.MoveDay(), "<move> tutto(?:(?: quello)?(?: di| da)? {day:moment})?? <to> {to:moment}"),
    say(i.Hush(is_for_later=True), "<hush> domani"),
    say(i.Hush(is_over=True), "<off> (?:il |la modalità )?<hush>|puoi disturbarmi"),
    say(i.Hush(), "<hush>", "(?:<hush>|silenzio) (?:per |fino (?:ad? |(?=all)))?{until:delay}"),
    say(i.SnoozeAll(), "<postpone> (?:tutto|tutti(?: i promemoria)?)(?: (?:di )?{until:minutes})?"),
    say(i.ChangeSetting("nag", "off"), "non insistere sempre"),
    say(i.ChangeSetting("nag", "on"), "insisti sempre"),
    say(i.ChangeSetting("nag"), "insisti sempre {value:interval}"),
    say(
        i.SetGoal(),
        "(?:ricordami(?: di)?|voglio) {task:title},? {times:count} <weekly>",
        "ricordami {times:count} <weekly> di {task:title}",
    ),
    say(i.SetGoal(is_bare=True), r"(?!(?:<talk>|<question>)\b){task:title},? {times:count} <weekly>"),
    say(i.BackHome(is_called_off=True), "annulla il (?:mio )?viaggio"),
    say(
        i.Away(),
        "(?:sono|siamo|sarò|saremo) (?:ad?|in|negli) {place},? da(?:l? |ll'){since:date} (?:fino )?a(?:l? "
        "|ll'){until:date}",
    ),
    say(i.AskIfDone(days_ago=1), "<did_i> {target:name} ieri(?: sera| mattina)?", asked=True),
    say(i.AskIfDone(), "<did_i> {target:name}(?: oggi| stamattina| stasera)?", asked=True),
    # Settings and trips
    say(i.ChangeSetting("quiet", "off"), "<off> <quiet>"),
    say(i.ChangeSetting("quiet", "on"), "<on> <quiet>"),
    say(i.ChangeSetting("quiet"), "<set><quiet>:?(?: dalle| tra le)? {value:hours}"),
    say(i.Hush(), "<hush>(?: dalle| tra le)? {hours:hours}"),
    say(i.ChangeSetting("brief", "off"), "<off> <brief>"),
    say(i.ChangeSetting("brief", "on"), "<on> <brief>"),
    say(i.ChangeSetting("brief"), "<set><brief>:? {value:clock}"),
    say(i.ChangeSetting("review", "off"), "<off> <review>"),
    say(i.ChangeSetting("review", "on"), "<on> <review>"),
    say(i.ChangeSetting("dates", "day"), "(?:dat[ae]:? )?prima il giorno"),
    say(i.ChangeSetting("dates", "month"), "(?:dat[ae]:? )?prima il mese"),
    say(i.BackHome(), "(?:sono|siamo) (?:(?:tornat|rientrat)[oaie](?: a casa)?|(?:di nuovo )?a casa)"),
    say(i.Away(), "(?:sono|siamo|sarò) (?:ad?|in|negli) {place},? (?:fino (?:ad?|al)|per) {until:delay}"),
    # Lists
    say(i.ShareList(), "condividi {name:named_list}"),
    say(i.ShareList(stop=True), "(?:smetti di condividere|non condividere più) {name:named_list}"),
    say(i.ChangeMany("date", "overdue"), "<move> tutte le (?:cose|attività) (?:scadute|in ritardo) {to:time}"),
    say(
        i.ChangeMany("date"),
        "<move> <all>{which:filter} (?=<to> ){to:moment}",
        "(?:<postpone>|sposta) <all>{which:filter} di {to:later}",
    ),
    say(i.ChangeMany("list"), "<move> <all>{which:filter} (?:nella|sulla|in) {to:named_list}"),
    say(i.ChangeMany("done"), "segna <all>{which:filter} come <done>", "(?:spunta|completa) <all>{which:filter}"),
    say(i.ChangeMany("untag"), "(?:togli|rimuovi) (?:l'etichetta @?|@){to:word} da <all>{which:filter}"),
    say(i.ChangeMany("delete"), "(?:elimina|cancella) <all>{which:filter}"),
    say(i.ChangeMany("archive"), "archivia <all>{which:filter}"),
    say(i.ChangeMany("priority", to="high"), "(?:segna|metti) <all>{which:filter} (?:come|in|con) <high>"),
    say(i.ChangeMany("priority", to="low"), "(?:segna|metti) <all>{which:filter} (?:come|in|con) priorità bassa"),
    say(i.ChangeMany("tag"), "(?:etichetta|tagga) <all>{which:filter} (?:con|come) @?{to:word}"),
    say(i.ChangeMany("rename"), "rinomina (?=.*lista ){which:named_list} (?:in|come) {to:title}"),
    say(i.ChangeMany("merge"), "unisci {which:named_list} (?:con|alla|a) {to:filter}"),
    say(i.ChangeMany("archive list"), "archivia {which:named_list}"),
    say(i.ChangeMany("restore"), "ripristina {which:named_list}"),
    say(i.HandOver(), "(?:passa|assegna|affida|delega|dai|da') {target} ad? {member:word}", or_new=True),
    say(
        i.TakeTurns(stop=True), "(?:basta turni|non facciamo più a turno|smettiamo di fare a turno)(?: <at> {target})?"
    ),
    say(
        i.TakeTurns(),
        "<take_turns> con {members:others} per {target}",
        "<take_turns> <at> {target} con {members:others}",
        "<take_turns>(?: <at> {target})?",
    ),
    # Answers
    say(i.Undo(), "annulla l'ultima (?:modifica|azione)|torna indietro|disfa"),
    say(i.Choose(1), "(?:<the> )?prim[oa]", only=CHOICE),
    say(i.Choose(2), "(?:<the> )?second[oa]", only=CHOICE),
    say(i.Choose(3), "(?:<the> )?terz[oa]", only=CHOICE),
    say(i.Leave(), "annulla|lascia (?:stare|perdere)|niente", only=EDIT),
    say(i.WaitLonger(), "non ancora|ancora niente|aspetto ancora"),
    say(i.Arrived(), "è arrivat[oa](?: {target})?", "{target} è arrivat[oa]"),
    say(i.Done(), "sì|a posto", only=RING),
    say(
        i.Done(),
        "(?:già |l'ho |ho |è |tutto )*<done>",
        "(?:<done>|spunta):? {target:numbers}",
        "(?:spunta|depenna) {target} (?:da|dalla|nella|sulla) {list_name:list}",
        "(?:fatto:|ho (?:finito|completato)(?: di| con)?|spunta|depenna) {target}",
        "{target:numbers} <done>",
        "segna {target} come <done>",
        "segna come <done> {target}",
        "<unnegated>{target:name},?(?: è| sono)? <done>",
        "(?:(?:l'|le |li |gli )ho|già)(?: già| appena)? {deed}",
        "(?:ho|abbiamo)(?: già| appena)? {deed}(?: {target})?",
        "(?=<today> ){target} ho(?: già)? {deed}",
    ),
    say(i.Done(), "{deed}(?: (?=<the>[ ']){target:name})?", "<unnegated>{target:name} {deed}", or_new=True),
    say(
        i.Snooze(),
        "rimanda|posticipa|ricordamelo (?:più tardi|dopo|<again>)",
        "ricordamelo <again> {until:delay}",
    ),
    say(
        i.Snooze(),
        "<excuse>(?:lo faccio )?(?:più tardi|dopo)|non (?:ora|adesso|ancora)|(?:ora|adesso) (?:no|non posso)|[tf]ra "
        "(?:un po'?|poco)",
        "(?:<again> )?[tf]ra {until:minutes}",
        "(?:<postpone>(?:l[oa])? di|dammi) {until:minutes}",
        "(?=altr[ie] |ancora |un'altra ){until:minutes}",
        "(?:(?:<postpone>(?:l[oa])?|ricordamelo|ricordami|lo faccio|<again>) )?{until:delay}",
        only=RING,
    ),
    say(i.ChangeSeries("skip"), "non (?:stavolta|oggi)|oggi no", only=RING),
    say(i.ChangeSeries("pause"), "basta", only=RING | CARD),
    say(i.ChangeSeries("skip"), "saltal[oa]", "salta(?: {target})?"),
    say(
        i.ChangeSeries("pause"),
        "(?:metti in pausa|sospendi)(?: {target})??(?: (?:fino (?:ad?|al)|per) {until:delay})?",
        "pausa(?: fino (?:ad?|al) {until:delay})?",
    ),
    say(i.ChangeSeries("resume"), "(?:riprendi|riattiva)(?: {target})?"),
    # Looking
    say(i.Show("help"), "aiuto|(?:che )?cosa (?:sai|puoi) fare"),
    say(i.Show("overdue"), "(?:<what>(?:è|c'è|ho) |<show> )?(?:<the> )?(?:attività )?(?:in ritardo|scadut[oaie])"),
    say(i.Show("week"), "<is_on> questa settimana|la mia settimana"),
    say(i.ShowDay(), "<is_on> {day:moment}"),
    say(
        i.Show("reminders"),
        "(?:(?:<show>|quali sono) )?(?:tutti )?i (?:miei )?promemoria",
        "<what>(?:c'è|viene) dopo|qual è il prossimo(?: promemoria| impegno)?",
    ),
    say(i.Show("lists"), "(?:<show> )?(?:le )?(?:mie )?liste"),
    say(i.Show("list"), "(?:la mia )?lista|(?:le mie )?attività|<what>(?:devo|ho da|resta da) fare"),
    say(i.Show("list"), "<show> tutto|<what>(?:mi )?(?:manca|resta)"),
    say(i.Show("settings"), "(?:<show> )?(?:le )?impostazioni"),
    say(i.Show("waiting"), "<what>sto aspettando"),
    say(i.ShowDone(), "<what>ho (?:fatto|finito|completato)(?: {days:past})?"),
    say(i.ShowList(), "(?:<show>|<what>(?:c'è|ho|manca) (?:nella|sulla|in)) {name:list}"),
    say(i.ShowList("spesa"), "(?:la )?lista (?:della )?spesa|<what>(?:devo|dobbiamo|c'è da|bisogna) comprare"),
    say(i.ShowList(if_known=True), "(?=.*lista ){name:named_list}", or_new=True),
    say(i.ShowFilter(), "<show> (?:<the> )?(?:lista |attività |cose )?{which:filter}", or_new=True),
    # Changes
    say(i.Set("task"), "rinomina(?:l[oa])?(?: {target})?? (?:in|come) {value:title}"),
    say(i.Set("note"), "nota:? {value:text}", only=CARD),
    say(i.Set("length"), "(?:dura|ci vuole|ci vogliono|richiede) (?:circa )?{value:length}", only=FRESH),
    say(i.Set("priority", "low"), "priorità bassa|bassa priorità|non è (?:importante|urgente)", only=FRESH),
    say(i.Set("priority", "high"), "(?:è )?<high>", only=FRESH),
    say(i.Set("priority", "high"), "(?:segna|metti)(?:l[oa])?(?: {target})?? (?:come|in|con) <high>"),
    say(i.Set("list"), "<move>(?: {target})?? (?:nella|sulla|in) {value:named_list}"),
    say(i.Clear("deadline"), "(?:senza|nessuna) scadenza", only=FRESH),
    say(i.Clear("remind"), "(?:senza|nessun) promemoria", only=FRESH),
    say(
        i.Clear("remind"),
        "(?:non ricordarm(?:i|elo) più|smetti di ricordarm(?:i|elo))(?: {target})?",
        "(?:disattiva|spegni|ferma) {target:reminder}",
    ),
    say(i.Move(field="deadline"), "(?:scade|scadenza:?|entro) {to:time}", only=FRESH),
    say(i.Move(field="remind"), "ricordam(?:i|elo) {to:time}", only=CARD),
    say(i.Move(), r"(?!\d+$){to:time}", only=FRESH),
    say(
        i.Move(), "(?:<correction>[,.!]* )+{to:time}", "(?:facciamo|fai|mettil[oa]|fall[oa]) {to:time}", only=SPOKEN_OF
    ),
    say(
        i.Move(),
        "{target:name} (?:ora è|adesso è|(?:è (?:stat[oa] )?)?spostat[oa]) {to:moment}",
        "{target:name},? (?:sposta|rimanda)l[oa] {to:moment}",
        "<move> {target} da(?:l|lle)? {was:moment} (?=<to> ){to:time}",
        "(?:<postpone>|sposta)(?:l[oa])?(?: {target})?? di {to:later}",
        "anticipa(?:l[oa])?(?: {target})?? di {to:earlier}",
        "<move>(?: {target})?? (?=<to>[ ']|.* più (?:tardi|presto)$){to:time}",
        "<move>(?: {target})?? (?!d[ai]){to:moment}",
    ),
    say(i.Move(), "(?:spostare|rimandare|metti) {target} (?=<to> ){to:moment}", or_new=True),
    say(i.Delete(), "elimina(?:re)?|cancella(?:re)?", only=CARD),
    say(
        i.Delete(),
        "(?:elimina|cancella|togli|rimuovi|annulla)l[oa]",
        "(?:elimina|cancella|togli|rimuovi|leva) {target} dalla {list_name:list}",
        "(?:elimina|cancella|rimuovi|dimentica|lascia (?:stare|perdere)) {target}",
        "non (?:mi )?serve più {target}",
        "{target:name} è (?:stat[oa] )?(?:annullat|cancellat)[oa]",
    ),
    say(i.Delete(), "(?:annulla(?:re)?|togli|cancellare|eliminare) {target}", or_new=True),
    # With no model
    say(
        i.Remember(),
        "(?:(?:ricorda(?:ti)?|segna(?:ti)?|annota|memorizza|tieni a mente) che(?! devo)|nota:) {fact:text}",
    ),
    say(
        i.RunOutOf(list_name="spesa"),
        "(?:(?:è|sono|abbiamo) finit[oaie]|non c'è più|manca(?:no)?) (?!tempo|poco|di ){things}",
    ),
    say(i.AskWhen(), "(?:quando?|a che ora|che giorno)(?: è|'è| ho| c'è| devo| era) {target:name}"),
    say(i.Find(), "(?:qual ?'?è|qual era|dov'è) (?:il|la) (?:mi[oa] )?{words}"),
)

_CALENDAR = (
    say(
        i.SetAlerts("off"),
        "<off> (?:gli |i )?(?:avvisi|promemoria) (?:delle riunioni|del calendario(?: {calendar:text})?)",
    ),
    say(
        i.SetAlerts(),
        "(?:ricordami|ricordamelo|avvisami|avvertimi)(?: sempre)?(?: {lead:length})? <each_meeting>"
        "(?: (?:nel|del|in|di) <in_calendar>)?",
        "avvisi del calendario",
    ),
    say(
        i.AddEvent(),
        "(?:aggiungi|metti|segna) {what:text} (?:al|nel|sul) <family_calendar>(?: {when:text})??(?:,? per {members})?",
        "<family_calendar>(?: per {members})?: {what:text}",
    ),
    say(
        i.ShareEvent(),
        "condividi {event:name} con la famiglia",
        "condividi {event:name} con {members:others}",
        or_new=True,
    ),
    say(i.ShareEvent(stop=True), "(?:togli|rimuovi) {event:name} dal <family_calendar>"),
    say(i.SwapTurn(), "s?cambia il mio turno(?: (?:per|di|del(?:l[aeo])?|dei) {target})? con {member:text}"),
)

TABLE = Table(
    rows=(*_CALENDAR, *_ROWS),
    blocks={
        "all": "(?:tutto(?: quello(?: che è)?)?|tutte le (?:cose|attività)) (?:(?:in|di|con|(?:ne|de|da|su)lla) )?",
        "take_turns": "(?:facciamo|faccio) a turno|ci alterniamo|alterniamoci|mi alterno",
        "at": "per|con",
        "did_i": "ho(?: già)? (?:<pasts>|<did>|<past>)",
        "hush": "non disturbar(?:e|mi)",
        "counts": "una;due;tre;quattro;cinque;sei",
        "times": "volt[ae]|giorn[oi]|x",
        "weekly": "(?:a|alla|la|per) settimana(?: (?=alle ){at:clock})?",
        "meetings": "(?:riunion[ei]|appuntament[oi]|event[oi])",
        "family_calendar": "calendario (?:di famiglia|della famiglia|familiare|condiviso)",
        "each_meeting": "prima (?:di ogni|di tutt[ei] (?:le|gli|le mie|i miei)|delle mie|dei miei) <meetings>",
        "alerting": "ricord|avvis|avvert|promemoria|notific",
        "me": "me|io",
        "everyone": "tutti|noi",
        "in_calendar": "(?:<the> )?(?:calendario|(?:calendario (?:di )?)?{calendar:text})",
        "done": "(?:fatt|finit|completat)[oaie]",
        "unnegated": r"(?!.*\b(?:non|quasi|mai|ben)\b)",
        "again": "di nuovo|ancora",
        "postpone": "rimanda|posticipa|rinvia",
        "move": "(?:sposta|cambia|anticipa|riprogramma|<postpone>)(?:mi|l[oa])?",
        "to": "ad?|al|all|alle|alla|per",
        "high": "priorità alta|alta priorità|(?:molto )?importante|urgente",
        "show": "mostra(?:mi)?|fammi vedere|apri",
        "what": "che cosa |cosa |che |cos'",
        "is_on": "(?:<what>(?:ho|c'è|devo fare)|(?:ho|c'è) qualcosa|che impegni ho|programma|agenda|impegni)"
        "(?: da fare| in programma)?(?: per)?",
        "set": "(?:(?:imposta|metti|mandami|voglio) )?",
        "on": "attiva",
        "off": "disattiva|togli|spegni|niente",
        "quiet": "(?:le |l')?(?:ore|orario) (?:di silenzio|silenzios[eo])",
        "brief": "(?:il )?riepilogo(?: del (?:giorno|mattino)| giornaliero| quotidiano)?",
        "review": "(?:<the> )?(?:riepilogo|revisione|bilancio) settimanale",
    },
    polite="(?:mi )?(?:puoi|potresti)",
    correction="anzi|no|meglio|scusa|aspetta(?=,| no)|ops|volevo dire|intendevo|piuttosto|in realtà",
    filler="ok|sì|allora|e(?= [a-z]+re )|ah|beh",
    closing="invece|allora",
    also="(?:e )?anche|e(?= [a-z]+re )",
    greeting="ciao|salve|buon ?giorno|buona ?sera|ehi|come (?:stai|va)",
    gratitude="molte grazie|ti ringrazio|grazie(?: mille| tante)?",
    thanks="tutto (?:bene|ok|a posto)|perfetto|ottimo|(?:va "
    "|molto )?bene|benissimo|d'accordo|certo|capito|brav[oa]"
    "|ben fatto"
    "|a (?:dopo|domani|presto)|buona ?notte|buona (?:giornata|serata)"
    "|arrivederci|(?:ah){2,}a?|no|prego"
    "|buona? (?:anno|natale|pasqua|week ?end|fine settimana|domenica|appetito)|buone feste|(?:tanti )?auguri"
    "|che giornata",
    question="che|cosa|cos'è|quando|dove|dov'è|chi|qual[ei]?|come|perché|quant[oaie]|a che ora|sai",
    talk=r"grazie(?:,? \w+){1,2}$|io(?! devo)|tu|sei|sono|sto|è|c'è|non(?! (?:dimentic|scord))|ho(?! (?:da|una?|il"
    r"|la|bisogno)\b)|l'ho|già"
    r"|ma|forse|fa (?:molto )?(?:caldo|freddo|bel|brutto)|piove"
    r"|mi(?! serv)|ti|questo è|dimmi|raccontami|spiegami|mostrami|aiutami|<move>|facciamo|ricordam(?:i|elo)|annulla$"
    r"|<pasts>",
    own_things=r"<reminder>|sveglie|la sveglia|timer|mi[oa] (?:lista|calendario|agenda)|dalla lista",
    statement="sono|era|e(?= (?:molto|troppo|stat[oa]|bell[oa]|un[oa]?) )",
    aside=r"piove|pioverà|nevica|^(?:\w+ )?tutto$|^(?:il )?meteo|invece d\w+|d'ora in poi|non posso"
    r"|può aspettare|^niente|^fammi"
    r"|(?:sposta|rimanda|cancella|togli)l[oa]|(?:annullat|cancellat|spostat)[oa]|^\w+ sbagliat[oa]$"
    r"|^mostra (?:la|le|i|il)"
    r"|^dopo (?:il |la )?\w+$",
    how_often={
        "every day": "giornalier[oaie]|quotidian[oaie]",
        "every week": "settimanal[ei]",
        "every 2 weeks": "quindicinal[ei]",
        "every month": "mensil[ei]",
        "every year": "annual[ei]",
    },
    today="oggi",
    errand=r"\w+[aei]r(?:e|[mstc]i|l[oaie])",
    heading="(?:cose )?da fare|attività|lista|devo",
    asks_to_remind="ricordami(?: di| che)?(?! (?:qual|quando|come|dove))",
    it="quest[oa]|quell[oa]|ultim[oa]",
    reminder="promemoria",
    reminders="(?!)",
    the="il|lo|la|i|gli|le|l|un[oa]?|mi[oae]|miei|nostr[oaie]",
    small="orario|di|del(?:l[oae]?)?|dei|degli|ad?|al(?:l[oae]?)?|ai|da|dal(?:l[oae]?)?|per|con|in|su|sul(?:la)?|che"
    "|mi|già"
    "|e|fuori",
    other_records="file|document[oi]|rapport[oi]|not[ae]|foto|messaggio?|chat|mail|regol[ae]",
    generic="appuntamento|attività|cosa|sveglia|timer|quello|quella",
    conjunction="ed?",
    number="(?:il |la |l')(?:numero)?|numero",
    past=r"(\w{3,}?)(?:at|ut|it)[oaie]",
    deeds={
        "comprare|ritirare|ordinare|prendere": "(?:comprat|ritirat|ordinat)[oaie]",
        "prendere|bere|mangiare": "pres[oaie]|bevut[oa]|mangiat[oa]",
        "pagare": "pagat[oaie]",
        "chiamare|telefonare": "chiamat[oa]|telefonato",
        "inviare|mandare|spedire|scrivere|consegnare": "(?:inviat|mandat|spedit|scritt|consegnat)[oaie]",
        "portare|buttare": "(?:portat|buttat)[oa]",
        "mettere": "messo",
    },
    verbs="fare|annaffiare|pulire|lavare|rinnovare|prenotare|riparare|andare",
    enough="(?:comprat|ritirat|pagat|pres)[oaie]",
    did="fatt[oaie]|finito|completato",
    more="altr[ie]|ancora|un'altra",
    later="(.+) (?:dopo|più tardi)",
    earlier="(.+) più presto",
    before="(.+) prima",
    before_a_time="per|alla|ad?",
    some="(?:il|lo|la|le|i|gli) |l'",
    filters={"overdue": "scadut[ei]", "done": "(?:fatt|completat)[ei]", "high": "important[ei]|urgent[ei]"},
)
