"""The table of what people say to the bot in French."""

from phrases import intents as i
from phrases.table import CARD, CHOICE, EDIT, FRESH, RING, SPOKEN_OF, Table, say

_ROWS = (
    # The day as a whole
    say(i.PlanDay(), "(?:planifier?|organiser?)(?:[ -]moi)? (?:ma|la) journée(?: (?:de |pour )?{day:moment})?"),
    say(
        i.Show("now"),
        "(?:que (?:dois[ -]je )?faire|qu'est[ -]ce que je (?:fais|dois faire|devrais faire)|je fais quoi) maintenant",
    ),
    say(i.Show("habits"), "(?:<show> )?(?:mes )?habitudes"),
    say(i.ShowHabit(), "(?:quelle est )?ma série (?:de|pour) {target:name}"),
    say(
        i.SpreadOverdue(),
        "(?:réparti[sr]|étaler?) (?:(?:mes |les )tâches|(?:tout )?ce qui est) en retard"
        "(?: sur (?:les? |la )?{over:span}(?: à venir)?)?",
    ),
    say(i.MoveDay(), "<move> tout(?:(?: ce qui est(?: prévu)?)? (?:d'|de |pour )?{day:moment})?? <to> {to:moment}"),
    say(i.Hush(is_for_later=True), "<hush> demain"),
    say(i.Hush(is_over=True), "<off> (?:le )?(?:mode )?<hush>|tu peux me déranger"),
    say(i.Hush(), "<hush>", "(?:<hush>|silence) (?:(?:pendant|pour|jusqu'(?:à|au)) )?{until:delay}"),
    say(i.SnoozeAll(), "(?:reporter?|repousser?) (?:tout|tous les rappels)(?: (?:de )?{until:minutes})?"),
    say(i.ChangeSetting("nag", "off"), "(?:n'insiste|ne (?:me )?relance) (?:pas|plus) par défaut"),
    say(i.ChangeSetting("nag", "on"), "(?:insiste|relance(?:[ -]moi)?) (?:toujours|par défaut)"),
    say(i.ChangeSetting("nag"), "(?:insiste|relance(?:[ -]moi)?) toujours {value:interval}"),
    say(
        i.SetGoal(),
        "(?:rappelle[ -]moi (?:de |d')?|je veux ){task:title},? {times:count} <weekly>",
        "rappelle[ -]moi {times:count} <weekly> (?:de |d'){task:title}",
    ),
    say(i.SetGoal(is_bare=True), r"(?!(?:<talk>|<question>)\b){task:title},? {times:count} <weekly>"),
    say(i.BackHome(is_called_off=True), "annuler? (?:mon|le) voyage"),
    say(
        i.Away(),
        "(?:<i_am>|je serai|nous serons) (?:à|en|aux?) {place},? d[ue] {since:date} (?:jusqu')?(?:au|à) {until:date}",
    ),
    say(i.AskIfDone(days_ago=1), "<did_i> {target:name} hier(?: soir| matin)?", asked=True),
    say(i.AskIfDone(), "<did_i> {target:name}(?: aujourd'hui| ce (?:matin|soir))?", asked=True),
    # Settings and trips
    say(i.ChangeSetting("quiet", "off"), "<off> <quiet>"),
    say(i.ChangeSetting("quiet", "on"), "<on> <quiet>"),
    say(i.ChangeSetting("quiet"), "<set><quiet>(?: ?:)?(?: entre)? {value:hours}"),
    say(i.Hush(), "<hush>(?: entre)? {hours:hours}"),
    say(i.ChangeSetting("brief", "off"), "<off> <brief>"),
    say(i.ChangeSetting("brief", "on"), "<on> <brief>"),
    say(i.ChangeSetting("brief"), "<set><brief>(?: ?:)? {value:clock}"),
    say(i.ChangeSetting("review", "off"), "<off> <review>"),
    say(i.ChangeSetting("review", "on"), "<on> <review>"),
    say(i.ChangeSetting("dates", "day"), "(?:dates? ?:? )?(?:le )?jour (?:d'abord|en premier)"),
    say(i.ChangeSetting("dates", "month"), "(?:dates? ?:? )?(?:le )?mois (?:d'abord|en premier)"),
    say(i.BackHome(), "(?:<i_am> )?(?:de retour|rentrée?s?)(?: à la maison| chez moi)?"),
    say(i.Away(), "<i_am> (?:à|en|aux?) {place},? (?:jusqu'(?:à|au)|pendant|pour) {until:delay}"),
    # Lists
    say(i.ShareList(), "partager? {name:named_list}"),
    say(i.ShareList(stop=True), "(?:arrêter? de partager|ne partage plus) {name:named_list}"),
    say(i.ChangeMany("date", "overdue"), "<move> (?:tout ce qui est|toutes les tâches) en retard {to:time}"),
    say(
        i.ChangeMany("date"),
        "<move> <all>{which:filter} (?=<to> ){to:moment}",
        "(?:décale|reporte|repousse) <all>{which:filter} (?:de |d'){to:later}",
    ),
    say(i.ChangeMany("list"), "<move> <all>{which:filter} (?:dans|sur|vers) {to:named_list}"),
    say(i.ChangeMany("done"), "marque <all>{which:filter} comme <done>", "(?:coche|raye) <all>{which:filter}"),
    say(i.ChangeMany("untag"), "(?:retire|enlève) (?:l'étiquette @?|@){to:word} de <all>{which:filter}"),
    say(i.ChangeMany("delete"), "(?:supprime|efface) <all>{which:filter}"),
    say(i.ChangeMany("archive"), "archive <all>{which:filter}"),
    say(i.ChangeMany("priority", to="high"), "(?:marque|mets|passe) <all>{which:filter} (?:comme|en) <high>"),
    say(i.ChangeMany("priority", to="low"), "(?:mets|passe) <all>{which:filter} en priorité basse"),
    say(i.ChangeMany("tag"), "(?:étiquette|tague) <all>{which:filter} avec @?{to:word}"),
    say(i.ChangeMany("rename"), "renomme (?=.*liste ){which:named_list} en {to:title}"),
    say(i.ChangeMany("merge"), "fusionne {which:named_list} avec {to:filter}"),
    say(i.ChangeMany("archive list"), "archive {which:named_list}"),
    say(i.ChangeMany("restore"), "(?:restaure|désarchive) {which:named_list}"),
    say(i.HandOver(), "(?:donne|confie|passe|attribue|assigne|délègue) {target} à {member:word}", or_new=True),
    say(
        i.TakeTurns(stop=True),
        "(?:(?:on )?arrête d'alterner|on n'alterne plus|plus de tour de rôle)(?: pour {target})?",
    ),
    say(
        i.TakeTurns(),
        "<take_turns> avec {members:others}(?: pour {target})?",
        "<take_turns> pour {target} avec {members:others}",
        "<take_turns>(?: pour {target})?",
    ),
    # Answers
    say(i.Undo(), "annule (?:ça|la dernière action)|défaire|défais(?: ça)?|reviens en arrière"),
    say(i.Choose(1), "(?:<the> )?premi(?:er|ère)", only=CHOICE),
    say(i.Choose(2), "(?:<the> )?(?:deuxième|seconde?)", only=CHOICE),
    say(i.Choose(3), "(?:<the> )?troisième", only=CHOICE),
    say(i.Leave(), "annuler?|laisse tomber|non|rien", only=EDIT),
    say(i.Leave(), "laisse tomber|oublie ça|finalement,? non|oublie|tant pis", only=SPOKEN_OF),
    say(i.WaitLonger(), "pas encore|toujours rien|j'attends (?:encore|toujours)"),
    say(i.Arrived(), "j'ai reçu {target}", "{target} (?:est|sont) arrivée?s?"),
    say(i.Done(), "oui|ouais|c(?:'?est)? bon|voilà|ça y est", only=RING),
    say(
        i.Done(),
        "(?:(?:c'?est bon|voilà|ça y est),? )?(?:c'?est |j'ai |je l'ai )?(?:déjà )?<done>",
        "(?:<done>|cocher?) ?:? {target:numbers}",
        "(?:coche|raye|barre) {target} (?:de|sur|dans) {list_name:list}",
        "(?:fait ?:|j'ai (?:fini|terminé)(?: de)?|coche|raye) {target}",
        "{target:numbers},?(?: c'?est| sont)? <done>",
        "marquer? {target} comme <done>",
        "<unnegated>{target:name},?(?: c'?est| est| sont)? <done>",
        "(?:(?:c'?est bon|voilà|ça y est),? )?(?:je l'ai|je les ai|je lui ai|c'?est|déjà)(?: déjà| bien)? {deed}",
        "<unnegated>j'?ai(?: déjà| bien)? {deed}(?: {target})?",
        "(?=<today>,? ){target},? j'?ai(?: déjà)? {deed}",
    ),
    say(i.Done(), "{deed}", "<unnegated>{target:name}(?: est| sont)? {deed}", or_new=True),
    say(
        i.Snooze(),
        "reporter?|<remind> plus tard",
        "<remind> <again> {until:delay}",
    ),
    say(
        i.Snooze(),
        "<excuse>plus tard|pas (?:maintenant|mtn|encore|tout de suite)|tout à l'heure|après",
        "(?:<again> )?dans {until:minutes}",
        "(?:encore|(?:reporter?|repousser?) (?:de |d')|donne[ -]moi) ?{until:minutes}",
        "{until:minutes} (?:de plus|plus tard)",
        "(?:(?:reporter?|repousser?|<remind>|je le ferai|<again>) )?{until:delay}",
        only=RING,
    ),
    say(i.ChangeSeries("skip"), "pas (?:cette fois|aujourd'?hui)", only=RING),
    say(i.ChangeSeries("pause"), "arrête", only=RING | CARD),
    say(i.ChangeSeries("skip"), "passer?|sauter?|ignorer?", "(?:saute|ignore) {target}"),
    say(
        i.ChangeSeries("pause"),
        "(?:met(?:s|tre)(?: {target})?? en )?pause(?: (?:jusqu'(?:à|au)|pendant) {until:delay})?",
        "(?:suspends|mets en pause) {target}(?: (?:jusqu'(?:à|au)|pendant) {until:delay})?",
    ),
    say(i.ChangeSeries("resume"), "reprendre", "(?:reprends|réactive)(?: {target})?"),
    # Looking
    say(i.Show("help"), "aide|que (?:sais|peux)[ -]tu faire"),
    say(i.Show("overdue"), "(?:qu'est[ -]ce qui est |<show> )?(?:<the> )?(?:tâches )?en retard"),
    say(i.Show("week"), "<is_on> cette semaine|ma semaine"),
    say(i.Show("today"), "(?:mon |le )?(?:programme|agenda) (?:du jour|d'aujourd'hui)"),
    say(i.ShowDay(), "<is_on> {day:moment}"),
    say(
        i.Show("reminders"),
        "(?:(?:<show>|liste|quels sont) )?(?:tous )?(?:mes |les )?rappels",
        "c'est quoi la suite|et ensuite|(?:quel est |c'est quoi )?(?:le|mon) prochain rappel",
    ),
    say(i.Show("lists"), "(?:<show> )?(?:mes |les )?listes"),
    say(i.Show("list"), "(?:ma |mes )?(?:liste|tâches)|qu'est[ -]ce (?:que j'ai|qu'il (?:me )?reste) à faire"),
    say(i.Show("list"), "<show> tout|il (?:me )?reste quoi(?: à faire)?"),
    say(i.Show("settings"), "(?:<show> )?(?:<the> )?(?:réglages|paramètres)"),
    say(i.Show("waiting"), "qu'est[ -]ce que j'attends"),
    say(i.ShowDone(), "(?:qu'est[ -]ce que j'ai|qu'ai[ -]je) (?:fait|terminé|fini)(?: {days:past})?"),
    say(
        i.ShowList(),
        "(?:<show>|(?:qu'y a-t-il|qu'est[ -]ce qu'il (?:y a|reste)|(?:il )?y a quoi) (?:sur|dans)) {name:list}",
    ),
    say(i.ShowList("courses"), "(?:<the> )?liste des? courses"),
    say(
        i.ShowList("courses"), "(?:qu'est[ -]ce (?:qu'il faut|que je dois|qu'on doit)|que (?:faut-il|dois-je)) acheter"
    ),
    say(i.ShowList(if_known=True), "(?=.*liste ){name:named_list}", or_new=True),
    say(i.ShowFilter(), "<show> (?:<the> )?(?:liste (?:de )?|tâches )?{which:filter}", or_new=True),
    # Changes
    say(i.Set("task"), "renommer?<_it>(?: {target})?? en {value:title}"),
    say(i.Set("note"), "note ?: {value:text}", only=CARD),
    say(i.Set("length"), "(?:ça |cela |il )?(?:prend|dure) (?:environ )?{value:length}", only=FRESH),
    say(i.Set("priority", "low"), "priorité basse|basse priorité|(?:c'est )?pas (?:important|urgent)", only=FRESH),
    say(i.Set("priority", "high"), "(?:c'?est )?<high>", only=FRESH),
    say(i.Set("priority", "high"), "(?:marque|mets|passe)<_it>(?: {target})?? (?:comme|en) <high>"),
    say(i.Set("list"), "<move>(?: {target})?? (?:dans|sur|vers) {value:named_list}"),
    say(i.Clear("deadline"), "(?:sans |pas d')échéance", only=FRESH),
    say(i.Clear("remind"), "(?:sans|pas de) rappel", only=FRESH),
    say(
        i.Clear("remind"),
        "(?:ne me (?:le )?rappelle plus|arrête de me (?:le )?rappeler)(?: {target})?",
        "(?:désactive|arrête|coupe) {target:reminder}",
    ),
    say(i.Move(field="deadline"), "(?:échéance|date limite)(?: ?:)? {to:time}", only=FRESH),
    say(i.Move(field="remind"), "<remind> {to:time}", only=CARD),
    say(i.Move(), r"(?!\d+$){to:time}", only=FRESH),
    say(
        i.Move(),
        "(?:<correction>[,.!]* )+{to:time}",
        "pas {was:moment},?(?: mais| plutôt)? {to:time}",
        "(?:mets<_it>(?: plutôt)?|disons) {to:time}",
        "{to:time} plutôt",
        only=SPOKEN_OF,
    ),
    say(
        i.Move(),
        "{target:name}(?: est maintenant|(?: est)? (?:décalé|déplacé|reporté)e?|,? plutôt) {to:moment}",
        "{target:name},? (?:repousse|décale|déplace|reporte)<_it> (?=<to> ){to:moment}",
        "<move> {target} (?=d[eu] ){was:moment} (?=<to> ){to:time}",
        "(?:décaler?|reporter?|repousser?|retarder?)<_it>(?: {target})?? (?:de |d'){to:later}",
        "avancer?<_it>(?: {target})?? (?:de |d'){to:earlier}",
        "<move>(?: {target})?? (?=<to> |.* plus (?:tard|tôt)$){to:time}",
        "<move>(?: {target})?? (?!d[eu'] ?){to:moment}",
    ),
    say(i.Move(), "(?:déplacer|changer|avancer|mets|passe) {target} (?=<to> ){to:moment}", or_new=True),
    say(i.Delete(), "supprimer?|effacer?", only=CARD),
    say(
        i.Delete(),
        "(?:supprime|efface|enlève|retire|annule)[ -](?:le|la)",
        "(?:supprimer?|effacer?|enlever?|retirer?) {target} de {list_name:list}",
        "(?:supprime|efface|oublie(?! pas)|laisse tomber) {target}",
        "(?:je n'ai |j'ai )?plus besoin {target}",
    ),
    say(i.Delete(is_news=True), "{target:name} est annulée?"),
    say(i.Delete(), "(?:annuler?|enlève|retire|supprimer|effacer) {target}", or_new=True),
    # With no model
    say(
        i.Remember(),
        "(?:retiens|souviens[ -]toi|rappelle[ -]toi|note|mémorise|sache)(?: bien)?(?: que | qu'| ?: )(?!je dois"
        "|il faut){fact:text}",
    ),
    say(
        i.RunOutOf(list_name="courses"),
        "(?:(?:il )?(?:n')?y a|on (?:n')?a|je n'ai|j'ai|il (?:ne )?reste) plus (?:de |d')(?!temps){things}",
    ),
    say(
        i.AskWhen(),
        "(?:c(?:'?est)? (?:quand|à quelle heure)|(?:quand|à quelle heure) (?:est(?:[ -]ce que j'ai| ce)?|ai[ -]je)),?"
        "(?: déjà)? {target:name}",
        "{target:name},? c'?est (?:quand|à quelle heure)",
    ),
    say(i.Find(), "(?:quel(?:le)? est|c'est quoi|où est) (?:mon|ma|le|la) {words}"),
)

_CALENDAR = (
    say(
        i.SetAlerts("off"),
        "<off> (?:les )?(?:alertes|rappels) (?:des? réunions?|(?:de l'|d')agenda(?: {calendar:text})?|du calendrier)",
    ),
    say(
        i.SetAlerts(),
        "(?:rappelle|préviens|avertis|alerte)[ -]moi(?: toujours)?(?: {lead:length})? <each_meeting>"
        "(?: (?:dans|de|du) <in_calendar>)?",
        "alertes de l'agenda",
    ),
    say(
        i.AddEvent(),
        "(?:ajoute|mets|note) {what:text} (?:à l'|dans l'|au |dans le )<family_calendar>(?: {when:text})??"
        "(?:,? pour {members})?",
        "<family_calendar>(?: pour {members})? ?: {what:text}",
    ),
    say(
        i.ShareEvent(),
        "partage {event:name} avec la famille",
        "partage {event:name} avec {members:others}",
        or_new=True,
    ),
    say(i.ShareEvent(stop=True), "(?:retire|enlève) {event:name} (?:de l'|du )<family_calendar>"),
    say(i.SwapTurn(), "échange mon tour(?: (?:des?|du|pour) {target})? avec {member:text}"),
)

TABLE = Table(
    rows=(*_CALENDAR, *_ROWS),
    blocks={
        "all": "(?:tout(?: ce qui est)?|toutes les tâches) (?:(?:dans|sur|de|du|avec) )?",
        "take_turns": "on alterne|alternons|j'alterne|(?:chacun son tour|à tour de rôle)|on se relaie",
        "did_i": r"(?:ai[ -]je|(?:est[ -]ce que )?j'ai)(?: déjà| bien)* (?!quoi|quelque)(?:<pasts>|<did>|<past>)",
        "hush": "ne (?:pas (?:me )?déranger|me dérange pas)",
        "counts": "une;deux;trois;quatre;cinq;six",
        "times": "fois|jours?|x",
        "weekly": "par semaine(?: (?=à ){at:clock})?",
        "meetings": "(?:réunions?|rendez[ -]vous|rdv|événements?)",
        "family_calendar": "(?:agenda|calendrier) (?:familial|de la famille|partagé)",
        "each_meeting": "avant (?:chaque|tou(?:te)?s (?:mes|les)|mes) <meetings>",
        "alerting": "rappel|prévien|préven|averti|alert|notif",
        "me": "moi",
        "everyone": "tous|tout le monde|nous",
        "in_calendar": "(?:l'|<the> )?(?:agenda|calendrier|(?:agenda |calendrier )?{calendar:text})",
        "_it": "(?:-l[ea]| ça)?",
        "i_am": "je suis|on est|nous sommes",
        "done": "(?:fait|fini|terminé|réglé)e?s?",
        "unnegated": r"(?!.*\b(?:pas|presque|jamais|rien|suis|reste|bien fait|à)\b(?! (?:la|l|mon|ma)\b))",
        "again": "encore|à nouveau|de nouveau",
        "remind": "(?:re)?rappelle[ -](?:le[ -])?moi(?: ça)?|redis[ -](?:le[ -])?moi|relance[ -]moi",
        "move": "(?:déplace|décaler?|reporter?|repousser?|change|avance|modifie|reprogrammer?)<_it>",
        "to": "à|au|pour|en",
        "high": "priorité haute|haute priorité|(?:très )?importante?|urgente?|prioritaire",
        "show": "(?:montre|affiche)(?:[ -]moi)?|ouvre|voir",
        "is_on": "(?:qu'est[ -]ce (?:que j'ai|qu'il y a|que je dois faire)|qu'ai[ -]je|j'ai (?:quoi|quelque chose)"
        "|qu'y a-t-il"
        "|quoi|(?:mon |le )?(?:programme|agenda))(?: à faire| de prévu| au programme)?",
        "set": "(?:(?:mets|règle|envoie[ -]moi|je veux) )?",
        "on": "activer?",
        "off": "désactiver?|arrêter?|couper?|(?:pas|plus) de",
        "quiet": "(?:<the> )?heures (?:calmes|de silence|silencieuses)",
        "brief": "(?:<the> )?(?:résumé|point|récap) (?:du (?:jour|matin)|quotidien)",
        "review": "(?:<the> )?(?:bilan|revue) (?:hebdo(?:madaire)?|de la semaine)",
    },
    polite="(?:peux|pourrais|pouvez|pourriez)[ -](?:tu|vous)|(?:tu|vous) (?:peux|pourrais|pouvez|pourriez)",
    correction="plutôt|non|en fait|finalement|pardon|oups|attends|je voulais dire|désolée?",
    filler="ok|oui|bon|alors|et|ah|euh",
    closing="plutôt|finalement",
    also="et|aussi|puis|ensuite",
    greeting="bonjour|bonsoir|salut|coucou|(?:comment )?ça va",
    gratitude="mille mercis|merci(?: beaucoup| bcp| bien| à toi)?",
    thanks="c'est gentil|tout va bien|super|parfait|génial|top"
    "|nickel"
    "|cool|d'accord|très bien|ça marche|entendu"
    "|c'est (?:bon|noté|parfait)|compris|mdr|au revoir|à (?:plus|demain|bientôt)|bonne (?:nuit|journée|soirée)|non"
    "|de rien"
    r"|bon(?:ne)?s? (?:année|week ?end|semaine|fêtes|vacances|appétit|dimanche)|joyeu(?:x|ses) \w+"
    "|quelle (?:journée|semaine)",
    question="qu'est|que|quand|où|qui|quel(?:le)?s?|comment|pourquoi|combien|quoi|est[ -]ce|c'est (?:quoi|quand)"
    "|à quelle",
    talk="bon(?:ne)? (?:courage|chance|voyage|route|rétablissement)|"
    r"merci(?! de)(?:,? \w+){1,2}$|je(?! (?:dois|devrais|veux|voudrais|vais devoir))|j'(?!ai (?:rdv|rendez"
    r"|besoin|une?|à) ?)\w+|tu|t'\w+"
    r"|c'?est|c'était|ça"
    r"|il(?! (?:me )?fau)|elle|on(?! doit)|pas|ne|déjà|mais|parce|peut-être|(?:dis|montre|raconte|explique"
    r"|aide)[ -]moi|<move>"
    r"|mets[ -]l[ea]|<remind>|annuler?$",
    own_things=r"<reminder>|alarmes?|minuteurs?|(?:mon|ma|mes) (?:listes?|calendrier|agenda|réveils?)|(?:de"
    r"|dans) la liste",
    statement="est|sont|était",
    aside=r"^(?:\w+ )?tout$|^(?:la )?météo|au lieu d\w*|désormais|peux pas|peut attendre|(?:annulé|décalé|reporté)e?$"
    r"|quoi$|^c (?:quand|quoi|bon|pas)|^mauvaise? \w+$|^rien|^(?:après|avant) (?:le |la |l')?\w+$"
    r"|^(?:félicitations|dors bien|pff+|ouf)",
    how_often={
        "every day": "quotidien(?:ne)?s?",
        "every week": "hebdo(?:madaire)?s?",
        "every month": "mensuel(?:le)?s?",
        "every year": "annuel(?:le)?s?",
    },
    today="aujourd'?hui",
    errand=r"\w+(?:er|ir|[dtrvi]re)",
    heading="(?:mes )?(?:tâches|(?:choses |trucs )?à faire|liste)|je dois",
    asks_to_remind="rappelle[ -]moi(?: de| d'| que)?(?! (?:quel|quand|comment|où))",
    it="ça|cela|ceci|ce|cet|cette|celui|celle|ci|derni(?:er|ère)",
    reminder="rappels?",
    reminders="rappels",
    the="le|la|les|l|une?|mon|ma|mes|notre|nos",
    small="heure|de|d|du|des|à|au|aux|pour|chez|avec|sur|dans|en|concernant|que|me|déjà|et",
    other_records="fichiers?|documents?|rapports?|notes?|photos?|messages?|chat|mails?|règles?",
    generic="rdv|rendez|vous|tâche|truc|alarme|réveil|minuteur",
    conjunction="et",
    number="(?:le |la |les )(?:numéro)?|numéro|n°",
    past=r"(\w{3,}?)(?:ée?s?|ie?s?|ue?s?)",
    deeds={
        "acheter|récupérer|commander|chercher|prendre": "(?:acheté|récupéré|commandé)e?s?",
        "prendre|boire|manger": "prise?s?|bu|mangé|avalé",
        "payer|régler": "payée?s?",
        "appeler|rappeler|téléphoner": "(?:appelé|rappelé|téléphoné)e?",
        "envoyer|écrire|poster|rendre": "(?:envoyé|écrit|posté|rendu)e?s?",
        "sortir": "sortie?s?",
        "mettre": "mise?",
    },
    verbs="faire|arroser|nettoyer|laver|renouveler|réserver|réparer|aller",
    enough="(?:acheté|récupéré|payé)e?s?|pris",
    did="faite?s?|fini|terminé|réglé",
    more="encore|autres?",
    later="(.+) (?:plus tard|après)",
    earlier="(.+) plus tôt",
    before="(.+) avant",
    before_a_time="pour|à|en",
    some="(?:du|des|de la|de) |de l'|d'",
    filters={"overdue": "retard", "done": "(?:fait|terminé)e?s", "high": "importante?s?|urgente?s?"},
)
