"""The table of what people say to the bot in Spanish."""

from phrases import intents as i
from phrases.table import CARD, CHOICE, EDIT, FRESH, RING, SPOKEN_OF, Table, say

_ROWS = (
    # The day as a whole
    say(i.PlanDay(), "(?:planifica|planea|organiza)(?:r|me)? (?:mi|el) día(?: (?:de |para )?{day:moment})?"),
    say(i.Show("now"), "(?:y )?qué (?:hago|debo hacer|debería hacer|puedo hacer) (?:ahora|primero)|(?:y )?ahora qué"),
    say(i.Show("habits"), "(?:<show> )?(?:mis )?(?:hábitos|rachas)"),
    say(i.ShowHabit(), "(?:cuál es )?mi racha (?:de|en|con) {target:name}"),
    say(
        i.SpreadOverdue(),
        "(?:reparte|repartir|distribuye) (?:(?:mis |las )?(?:tareas )?(?:atrasadas|vencidas)|(?:todo )?lo "
        "(?:atrasado|vencido))"
        "(?: (?:en|entre|durante) (?:l[ao]s? )?(?:próxim[ao]s? )?{over:length})?",
    ),
    say(i.MoveDay(), "<move> todo(?:(?: lo)?(?: de| del)? {day:moment})?? <to> {to:moment}"),
    say(i.Hush(is_for_later=True), "<hush> mañana"),
    say(i.Hush(is_over=True), "<off> (?:el )?(?:modo )?<hush>|ya puedes molestar(?:me)?"),
    say(i.Hush(), "<hush>", "(?:<hush>|silencio) (?:(?:durante|por|hasta|en) )?{until:delay}"),
    say(i.SnoozeAll(), "<postpone> tod[oa]s?(?: los recordatorios)?(?: {until:minutes})?"),
    say(i.ChangeSetting("nag", "off"), "no insistas (?:siempre|por defecto)"),
    say(i.ChangeSetting("nag", "on"), "ins[ií]ste(?:me)? (?:siempre|por defecto)"),
    say(i.ChangeSetting("nag"), "ins[ií]ste(?:me)? siempre {value:interval}"),
    say(
        i.SetGoal(),
        "(?:recuérdame|quiero) {task:title},? {times:count} <weekly>",
        "recuérdame {times:count} <weekly> {task:title}",
    ),
    say(i.SetGoal(is_bare=True), r"(?!(?:<talk>|<question>)\b){task:title},? {times:count} <weekly>"),
    say(i.BackHome(is_called_off=True), "cancelar? (?:mi|el) viaje"),
    say(
        i.Away(),
        "(?:estoy|estamos|estaré|estaremos|voy a estar) en {place},? (?:del?|desde(?: el)?) {since:date} (?:al?"
        "|hasta(?: el)?) {until:date}",
    ),
    say(i.AskIfDone(days_ago=1), "<did_i> {target:name} (?:ayer|anoche)", asked=True),
    say(i.AskIfDone(), "<did_i> {target:name}(?: ya)?(?: hoy| esta (?:mañana|tarde|noche))?", asked=True),
    # Settings and trips
    say(i.ChangeSetting("quiet", "off"), "<off> <quiet>"),
    say(i.ChangeSetting("quiet", "on"), "<on> <quiet>"),
    say(i.ChangeSetting("quiet"), "<set><quiet>:? {value:hours}"),
    say(i.Hush(), "<hush> {hours:hours}"),
    say(i.ChangeSetting("brief", "off"), "<off> <brief>"),
    say(i.ChangeSetting("brief", "on"), "<on> <brief>"),
    say(i.ChangeSetting("brief"), "<set><brief>:? {value:clock}"),
    say(i.ChangeSetting("review", "off"), "<off> <review>"),
    say(i.ChangeSetting("review", "on"), "<on> <review>"),
    say(i.ChangeSetting("dates", "day"), "(?:fechas?:? )?(?:el )?día primero"),
    say(i.ChangeSetting("dates", "month"), "(?:fechas?:? )?(?:el )?mes primero"),
    say(i.BackHome(), "(?:ya )?(?:(?:estoy|estamos) (?:en casa|de vuelta)|he vuelto|volví)(?: a casa| en casa)?"),
    say(
        i.Away(),
        "(?:estoy|estamos|estaré) (?:de viaje |de vacaciones )?en {place},? (?:hasta|durante|por) {until:delay}",
    ),
    # Lists
    say(i.ShareList(), "compart(?:e|ir) {name:named_list}"),
    say(i.ShareList(stop=True), "dejar? de compartir {name:named_list}"),
    say(i.ChangeMany("date", "overdue"), "<move> todo lo (?:atrasado|vencido) {to:time}"),
    say(
        i.ChangeMany("date"),
        "<move> <all>{which:filter} (?=<to> ){to:moment}",
        "<postpone> <all>{which:filter} {to:later}",
    ),
    say(i.ChangeMany("list"), "<move> <all>{which:filter} a {to:named_list}"),
    say(i.ChangeMany("done"), "marca <all>{which:filter} como <done>", "(?:tacha|completa) <all>{which:filter}"),
    say(i.ChangeMany("untag"), "quita (?:la etiqueta @?|@){to:word} de <all>{which:filter}"),
    say(i.ChangeMany("delete"), "(?:borra|elimina) <all>{which:filter}"),
    say(i.ChangeMany("archive"), "archiva <all>{which:filter}"),
    say(i.ChangeMany("priority", to="high"), "(?:marca|pon) <all>{which:filter} (?:como|con|en) <high>"),
    say(i.ChangeMany("priority", to="low"), "(?:marca|pon) <all>{which:filter} (?:como|con|en) prioridad baja"),
    say(i.ChangeMany("tag"), "etiqueta <all>{which:filter} (?:con|como) @?{to:word}"),
    say(i.ChangeMany("rename"), "renombra (?=.*lista ){which:named_list} (?:a|como) {to:title}"),
    say(i.ChangeMany("merge"), "(?:fusiona|combina) {which:named_list} con {to:filter}"),
    say(i.ChangeMany("archive list"), "archiva {which:named_list}"),
    say(i.ChangeMany("restore"), "(?:restaura|desarchiva) {which:named_list}"),
    say(i.HandOver(), "(?:(?:pasa|asigna|encarga|delega)(?:le)?|dale) {target} a {member:word}", or_new=True),
    say(i.TakeTurns(stop=True), "(?:deja(?:mos)? de turnarnos|ya no nos turnamos|no más turnos)(?: <at> {target})?"),
    say(
        i.TakeTurns(),
        "<take_turns> con {members:others} (?:para|en) {target}",
        "<take_turns> <at> {target} con {members:others}",
        "<take_turns>(?: <at> {target})?",
    ),
    # Answers
    say(i.Undo(), "deshacer|deshaz(?:lo| eso)?"),
    say(i.Choose(1), "(?:<the> )?primer[oa]", only=CHOICE),
    say(i.Choose(2), "(?:<the> )?segund[oa]", only=CHOICE),
    say(i.Choose(3), "(?:<the> )?tercer[oa]", only=CHOICE),
    say(i.Leave(), "cancelar?|olvídalo|déjalo|nada", only=EDIT),
    say(i.Leave(), "olvídalo|déjalo|olvida eso|mejor no|da igual|no importa", only=SPOKEN_OF),
    say(i.WaitLonger(), "(?:todavía|aún) (?:no|nada)|sigo esperando"),
    say(i.Arrived(), "(?:ya )?(?:llegó|ha llegado)(?: {target})?"),
    say(i.Done(), "sí", only=RING),
    say(
        i.Done(),
        "(?:ya )?(?:(?:está|lo he|todo) )?<done>|ya está|ya|(?:ya )?(?:lo hice|terminé|acabé)",
        "(?:<done>|tacha|marca):? {target:numbers}",
        "tacha {target} (?:de|en) {list_name:list}",
        "(?:hecho:|(?:ya )?terminé(?: de| con)?|he terminado(?: de| con)?|tacha) {target}",
        "{target:numbers} <done>",
        "marcar? {target} como <done>",
        "marcar? como <done> {target}",
        "ya tengo {target:name}",
        "<unnegated>{target:name}(?: ya)?(?: están?)?,? <done>",
        "(?:ya )?(?:(?:me|se) )?(?:l[oae]s? )(?:he )?(?=<pasts>$|\\w+[ei]$){deed}",
        "(?:ya|(?:ya )?(?:me )?(?:l[oae]s? )?he)(?: me)?(?: l[oae]s?)? {deed}(?: {target})?",
        "me {deed} (?=<the> ){target}",
    ),
    say(
        i.Done(),
        "{deed}(?: (?=<the> |al? ){target:name})?",
        "<unnegated>{target:name}(?: ya)?(?: están?)?? (?=\\w+d[oa]s?$){deed}",
        "(?=<today> ){target}(?: ya)?(?: he)? {deed}",
        "{deed} (?=<today>$){target}",
        or_new=True,
    ),
    say(
        i.Snooze(),
        "posponer|pospón(?:lo)?|recuérdamelo (?:más tarde|luego|<again>)",
        "(?:posponer|pospón(?:lo)?) {until:minutes}",
        "recuérdame(?:lo)? <again> {until:delay}",
    ),
    say(
        i.Snooze(),
        "<excuse>(?:lo hago )?(?:más tarde|luego|después)",
        "(?:ahora|ahorita) no(?: puedo)?|(?:todavía|aún) no|en un rato",
        "(?:<again> )?(?:en|dentro de|dame) {until:minutes}(?: <again>)?",
        "(?=otr[oa]s? |.* más$){until:minutes}",
        "(?:(?:<postpone>(?:l[oa])?|recuérdame(?:lo)?|avísame|lo hago|mejor|<again>) )?{until:delay}(?: más tarde)?",
        only=RING,
    ),
    say(i.ChangeSeries("skip"), "(?:esta vez|hoy) no", only=RING),
    say(i.ChangeSeries("pause"), "para|basta", only=RING | CARD),
    say(i.ChangeSeries("skip"), "saltar|sáltal[oa]|omitir", "(?:salta|sáltate|omite) {target}"),
    say(
        i.ChangeSeries("pause"),
        "(?:pausar?|páusal[oa])(?: {target})?? (?:hasta|durante) {until:delay}",
        "pausar?|páusal[oa]",
    ),
    say(i.ChangeSeries("resume"), "reanudar|reanúdal[oa]", "reanuda(?: {target})?"),
    say(i.ChangeSeries("pause"), "pausar? {target}", or_new=True),
    # Looking
    say(i.Show("help"), "ayuda|qué (?:puedes|sabes) hacer"),
    say(i.Show("overdue"), "(?:qué (?:tengo|hay|está) |<show> )?(?:<the> )?(?:tareas )?(?:atrasad|vencid)[oa]s?"),
    say(i.Show("week"), "<is_on> esta semana|mi semana"),
    say(i.ShowDay(), "<is_on> {day:moment}"),
    say(
        i.Show("reminders"),
        "(?:(?:<show>|dime|cuáles son) )?(?:todos )?(?:mis |los )?recordatorios|qué recordatorios tengo",
        "qué (?:sigue|toca ahora|es lo (?:siguiente|próximo))",
    ),
    say(i.Show("lists"), "(?:<show> )?(?:mis |las )?listas|qué listas (?:tengo|hay)"),
    say(i.Show("list"), "(?:mis? )?(?:lista|tareas|pendientes)|qué (?:tengo (?:que hacer|pendiente)|me queda)"),
    say(i.Show("list"), "<show> todo|qué (?:me )?falta"),
    say(i.Show("settings"), "(?:<show> )?(?:<the> )?(?:ajustes|configuración)"),
    say(i.Show("waiting"), "qué estoy esperando"),
    say(i.ShowDone(), "qué (?:hice|terminé|he (?:hecho|terminado))(?: {days:past})?"),
    say(i.ShowList(is_unclear=True), "qué (?:hay|tengo) en <the> lista"),
    say(i.ShowList(), "(?:<show>|qué (?:hay|tengo|queda) en) {name:list}"),
    say(i.ShowList("compra"), "(?:<the> )?lista de (?:la )?compras?"),
    say(i.ShowList("compra"), "qué (?:hay que|tengo que|tenemos que|falta(?: por)?|necesit(?:o|amos)) comprar"),
    say(i.ShowList(if_known=True), "(?=.*lista ){name:named_list}", or_new=True),
    say(i.ShowFilter(), "<show> (?:<the> )?(?:lista (?:de )?|tareas (?:de )?)?{which:filter}", or_new=True),
    # Changes
    say(
        i.Set("task"),
        "(?:renombrar?|renómbral[oa]|cámbiale el nombre|cambiar? el nombre)(?: {target})?? (?:a|como|por) "
        "{value:title}",
        "llámal[oa] (?!al? |<the> |mañana|hoy){value:title}",
        only=SPOKEN_OF,
    ),
    say(i.Set("task"), "(?:renombrar?|cambiar? el nombre) {target:name} (?:a|como|por) {value:title}"),
    say(i.Set("note"), "nota:? {value:text}", only=CARD),
    say(i.Set("length"), "(?:tarda|dura|lleva) (?:unos |unas )?{value:length}", only=FRESH),
    say(i.Set("priority", "low"), "prioridad baja|baja prioridad|no es (?:importante|urgente)", only=FRESH),
    say(i.Set("priority", "high"), "(?:es |(?:márca|pon|haz)l[oa] (?:como )?)?<high>", only=FRESH),
    say(i.Set("priority", "high"), "(?:marca|pon) {target} (?:como|con|en) <high>"),
    say(i.Set("list"), "<move>(?: {target})?? a {value:named_list}"),
    say(i.Clear("deadline"), "sin (?:fecha límite|plazo)", only=FRESH),
    say(i.Clear("remind"), "sin (?:recordatorio|aviso)", only=FRESH),
    say(
        i.Clear("remind"),
        "(?:ya )?no me (?:lo )?recuerdes(?: más)?(?: {target})?",
        "deja de recordarme {target}",
        "(?:desactiva|apaga) {target:reminder}",
    ),
    say(i.Move(field="deadline"), "(?:vence|fecha límite:?|plazo:?) {to:time}", only=FRESH),
    say(i.Move(field="remind"), "(?:recuérdame(?:lo)?|avísame) {to:time}", only=CARD),
    say(i.Move(), r"(?!\d+$){to:time}", only=FRESH),
    say(
        i.Move(),
        "(?:<correction>[,.!]* )+{to:time}",
        "{was:moment} no,(?: mejor)? {to:time}",
        "no {was:moment},(?: sino| mejor)? {to:time}",
        "(?:que sean?|(?:pon|haz)l[oa]) {to:time}",
        "{to:time} mejor",
        only=SPOKEN_OF,
    ),
    say(
        i.Move(),
        "{target:name} (?:ahora es|es ahora|se (?:ha )?(?:pas|movi|cambi)(?:ó|a?do)) {to:moment}",
        "{target:name},? (?:pása|cámbia|muéve)l[oa] {to:moment}",
        "<move> {target} (?=del? ){was:moment} (?=<to> ){to:time}",
        "<postpone>(?:l[oa])?(?: {target})?? {to:later}",
        "adelanta(?:r|l[oa])?(?: {target})?? {to:earlier}",
        "<move>(?: {target})?? (?=<to> |.* más (?:tarde|temprano)$){to:time}",
    ),
    say(i.Move(), "(?:cambiar|pasar|mover|pon) {target} (?=<to> ){to:moment}", or_new=True),
    say(i.Delete(), "(?:borr|elimin)ar?", only=CARD),
    say(
        i.Delete(),
        "(?:borr|elimin|quit|cancel|anul)al[oa]",
        "(?:(?:borr|elimin|quit|sac)ar?) {target} de {list_name:list}",
        "(?:borra|elimina|olvida|olvídate) {target}",
        "ya no (?:necesito|hace falta) {target}",
    ),
    say(
        i.Delete(is_news=True), "se (?:canceló|ha cancelado) {target:name}", "{target:name} se (?:canceló|ha cancelado)"
    ),
    say(i.Delete(), "(?:(?:cancel|anul|quit)ar?|borrar|eliminar) {target}", or_new=True),
    # With no model
    say(
        i.Remember(),
        "(?:(?:recuerda|acuérdate(?: de)?|apunta|anota|guarda|ten en cuenta) que(?! tengo que| hay que)|nota:) "
        "{fact:text}",
    ),
    say(
        i.RunOutOf(list_name="compra"),
        "(?:no (?:nos )?quedan?|faltan?|se (?:nos )?(?:acabó|acabaron|han? acabado)|nos quedamos sin"
        "|necesitamos) (?!tiempo"
        "|poco|mucho|nada|\\w+[aei]r\\b){things}",
    ),
    say(i.AskWhen(), "(?:cuándo|a qué hora|qué día) (?:es|son|era|tengo(?: que)?|toca) {target:name}"),
    say(i.Find(), "(?:cuál|dónde) (?:es|era|está) (?:mi|el|la) {words}"),
)

_CALENDAR = (
    say(
        i.SetAlerts("off"),
        "<off> (?:los )?(?:avisos|recordatorios) (?:de (?:las )?reuniones|del calendario(?: {calendar:text})?)",
    ),
    say(
        i.SetAlerts(),
        "(?:recuérdame(?:lo)?|avísame|notifícame)(?: siempre)?(?: {lead:length})? <each_meeting>"
        "(?: (?:en|del?) <in_calendar>)?",
        "avisos del calendario",
    ),
    say(
        i.AddEvent(),
        "(?:añade|agrega|pon|apunta) {what:text} (?:al|en el) <family_calendar>(?: {when:text})??"
        "(?:,? para {members})?",
        "<family_calendar>(?: para {members})?: {what:text}",
    ),
    say(
        i.ShareEvent(),
        "comparte {event:name} con la familia",
        "comparte {event:name} con {members:others}",
        or_new=True,
    ),
    say(i.ShareEvent(stop=True), "(?:quita|saca) {event:name} del <family_calendar>"),
    say(i.SwapTurn(), "(?:inter)?cambia (?:mi|el) turno(?: (?:del?|en) {target})? con {member:text}"),
)

TABLE = Table(
    rows=(*_CALENDAR, *_ROWS),
    blocks={
        "all": "(?:todo(?: lo)?|todas las (?:tareas|cosas)) (?:(?:del?|en|con) )?",
        "take_turns": "nos turnamos|turnémonos|vamos a turnarnos|me turno|haz turnos",
        "at": "para|con|en",
        "did_i": r"(?:ya )?(?:me )?(?:he \w+[ai]do|he hecho|<pasts>|<did>)(?: ya| hoy)*",
        "hush": "no (?:me )?molest(?:es|ar)",
        "counts": "una;dos;tres;cuatro;cinco;seis",
        "times": "vez|veces|días?|x",
        "weekly": "(?:a la|por|cada) semana(?: (?=a las? ){at:clock})?",
        "meetings": "(?:reunión(?:es)?|citas?|eventos?)",
        "family_calendar": "calendario (?:familiar|de la familia|compartido)",
        "each_meeting": "antes de (?:cada|tod[oa]s (?:mis|l[oa]s)|mis) <meetings>",
        "alerting": "recuerd|record|avis|notific",
        "me": "mí|yo",
        "everyone": "todos|nosotros",
        "in_calendar": "(?:<the> )?(?:calendario|(?:calendario (?:de )?)?{calendar:text})",
        "done": "(?:hech|terminad|completad)[oa]s?|listos?",
        "unnegated": r"(?!.*\b(?:no|casi|nunca|bien|sin|estoy|estamos)\b)",
        "again": "otra vez|de nuevo",
        "postpone": "posp[oó]n(?:er)?|aplazar?|retrasar?|atrasar?",
        "move": "(?:mueve|cambia|pasa|reprograma|adelanta|traslada|<postpone>)(?:me)?(?:l[oa])?|reprogramar",
        "to": "al?|para|hasta",
        "high": "prioridad alta|alta prioridad|(?:muy )?importante|urgente",
        "show": "muestra(?:me)?|enséñame|mostrar|ver|abre",
        "is_on": "(?:(?:qué|q|k) (?:tengo|hay|toca)(?: que hacer| pendiente)?|(?:tengo|hay) algo|(?:mis? )?(?:agenda"
        "|tareas|pendientes))(?: para| de)?",
        "set": "(?:(?:pon|cambia|mándame|envíame|quiero) )?",
        "on": "activar?|enciende",
        "off": "desactivar?|quitar?|apagar?|sin",
        "quiet": "(?:<the> )?(?:horas|horario) de (?:silencio|descanso)",
        "brief": "(?:<the> )?resumen(?: diario| del día| matutino| de la mañana)?",
        "review": "(?:<the> )?(?:revisión|repaso|resumen) semanal",
    },
    polite="(?:me )?(?:puedes|podrías|podés)",
    correction="mejor(?: dicho)?|no(?=,| mejor| espera| perdón)|perdón|perdona|espera(?=,| mejor)|uy|quise decir"
    "|quería decir"
    "|en realidad|más bien|digo",
    filler="ok|vale|sí|bueno|pues|y|ah",
    closing="mejor|entonces",
    also="y|también|además|(?:luego|después)(?= <errand> )",
    greeting="hola|buenas(?: tardes)?|buenos días|buen día|qué tal|cómo estás",
    gratitude="muchísimas gracias|(?:muchas |mil )?gracias",
    thanks="todo bien|qué bien|igualmente|genial|perfecto|estupendo|"
    "(?:muy |está )?bien(?: hecho)?|de acuerdo|claro|dale"
    "|entendido|de nada|(?:ja)+|adiós|chao|hasta (?:luego|mañana)|buenas noches|no|guay"
    r"|feli(?:z|ces) (?:año(?: nuevo)?|\w+)|buen (?:finde|fin de semana|provecho|viaje)"
    "|(?:menud[oa]|vaya|qué) (?:día|semana|noche)",
    question="qué(?! sea)|q|xq|cuándo|dónde|cuál(?:es)?|quién|cómo|cuánt[oa]s?|por qué|a qué hora|sabes",
    talk=r"(?:muchas )?gracias(?:,? \w+){1,2}$|yo(?! tengo que| debo)|tú|eres|estoy|estás|soy|es|está|eso|esto|no"
    r"(?! (?:olvid|te olvid|me olvid))|ya"
    r"|todavía|aún"
    r"|me(?! toca| falta)|te|he|hace (?:much[oa] )?(?:frío|calor|sol|viento|(?:buen|mal) \w+)|llueve"
    r"|creo|quizás?|pero|porque|dime|cuéntame|explícame|muéstrame"
    r"|ayúdame|<move>"
    r"|recuérdame(?:lo)?|<pasts>|cancelar?$|tengo(?= (?:hambre|sueño|frío|calor|una pregunta))",
    own_things=r"recordatorios?|alarmas?|temporizador(?:es)?|mis? (?:listas?|calendario|agenda)|de la lista",
    statement="es|son|está|están|era|fue",
    aside=r"llueve|va a (?:llover|nevar)|^(?:\w+ )?todo$|^(?:el )?(?:tiempo|clima)(?! de | para )|no puedo"
    r"|no hay|en (?:vez|lugar) de"
    r"|a partir de ahora"
    r"|(?:pás|cámbi|muév|bórr|quít)[ae]l[oa]|^(?:enséñame|muestra(?! de)|que sean?|nada)|cancelad[oa]|puede esperar"
    r"|^\w+ (?:equivocad|incorrect)[oa]$|^(?:después|antes) del?(?: la)? \w+$"
    r"|^(?:ay|uf+|(?:buena |mucha )?suerte|ánimo|felicidades|enhorabuena|que (?:te \w+|descanses))",
    how_often={
        "every day": "diari[oa]s?",
        "every week": "semanal(?:es)?",
        "every 2 weeks": "quincenal(?:es)?",
        "every month": "mensual(?:es)?",
        "every year": "anual(?:es)?",
    },
    today="hoy",
    errand=r"\w*[aei]r(?:me|le|se|l[oa]s?|les|nos)?",
    heading="(?:mis )?(?:tareas|pendientes|cosas (?:por|que) hacer|por hacer|lista)|tengo que",
    asks_to_remind="recuérdame(?! (?:qué|cuál|cómo|dónde) )",
    it="eso|esto|es[ae]|est[ae]|últim[oa]",
    reminder="recordatorios?|avisos?",
    reminders="recordatorios|avisos",
    the="el|la|los|las|lo|una?|mis?|nuestr[oa]s?",
    small="hora|de|del|al?|para|con|en|por|sobre|que|me|ya|y",
    other_records="archivos?|documentos?|informes?|notas?|fotos?|mensajes?|chat|correos?|reglas?",
    generic="cita|tarea|cosa|alarma|temporizador",
    conjunction="y|e",
    number=r"(?:el |la |los |las )(?:número)?|número|nº",
    past=r"(\w{3,}?)(?:u?é|í|ad[oa]s?|id[oa]s?)",
    deeds={
        "comprar|recoger|pedir|traer": "compré|comprad[oa]s?|recogí|recogid[oa]s?|pedí|traje",
        "tomar|tomarme|beber|comer": "tomé|tomad[oa]s?|bebí|comí",
        "pagar": "pagué|pagad[oa]s?",
        "llamar": "llamé|llamado",
        "enviar|mandar|escribir|entregar": "envié|mandé|escribí|entregué|(?:enviad|mandad|escrit|entregad)[oa]",
        "sacar|tirar": "saqué|tiré|sacad[oa]",
        "ir": "fui",
        "poner": "puse|puest[oa]",
        "devolver": "devolví|devuelt[oa]",
    },
    verbs="hacer|regar|limpiar|lavar|renovar|reservar|arreglar|llevar",
    enough="compré|comprad[oa]s?|pagué|pagad[oa]s?|recogí",
    did="hice|hech[oa]|terminé|terminado|acabé",
    more="más|otr[oa]s?",
    later="(.+) (?:después|más tarde)",
    earlier="(.+) más (?:temprano|pronto)",
    before="(.+) antes",
    before_a_time="para|hasta|a",
    some="(?:el|la|los|las|más) ",
    filters={"overdue": "(?:atrasad|vencid)[oa]s?", "done": "(?:hech|terminad)[oa]s", "high": "importantes?|urgentes?"},
)
