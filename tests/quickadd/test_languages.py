"""Quick add in the other languages. The phrases are model-written. It is Wednesday 13 January 2027, 10:20."""

import json
import random
import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from phrases.quick_add.items import Add
from phrases.quick_add.read import read_add
from phrases.quick_add.translated.vocabulary import language_codes
from wording.catalogue import Locale, speaking

NOW = datetime(2027, 1, 13, 10, 20, tzinfo=ZoneInfo("Europe/Berlin"))


def read(code, message):
    with speaking(Locale(code)):
        return read_add(message, NOW)


def rings(item):
    """Up to two rings of each reading. Several readings are a question."""
    [choices] = item.times
    each = ([f"{at.astimezone(NOW.tzinfo):%d.%m %H:%M}" for at in one.schedule.upcoming(NOW, 2)] for one in choices)
    return " or ".join(", ".join(times) for times in each)


def rows(table):
    return [(line[:2], *line[3:].split(" | ")) for line in table.strip().splitlines()]


REQUESTS = rows("""
de Erinnere mich morgen um 17 Uhr an den Müll | Müll | 14.01 17:00
de Kannst du mich bitte am Freitag um halb drei an den Zahnarzt erinnern? | Zahnarzt | 15.01 14:30
de erinnere mich daran Oma am Sonntag anzurufen | Oma anrufen | 17.01 09:00
de erinnere mich morgen die Katze um 7 Uhr abends zu füttern | Katze füttern | 14.01 19:00
de morgen um viertel vor neun erinner mich an das Meeting | Meeting | 14.01 08:45
de Erinnere mich am 22.04. um 9.15 Uhr an die Steuer | Steuer | 22.04 09:15
de Erinnere mich morgen um 6 Uhr an den Flug | Flug | 14.01 06:00 or 14.01 18:00
de Erinnere mich Montag in einer Woche ans Altpapier | Altpapier | 25.01 09:00
de Erinnere mich jeden ersten Montag im Monat an den Zähler | Zähler | 01.02 09:00, 01.03 09:00
de erinnere mich taeglich um 8 Uhr und um 20 Uhr an die Tropfen | Tropfen | 13.01 20:00, 14.01 08:00
de Stelle eine Erinnerung für 18 Uhr ein, um den Müll rauszubringen | Müll rausbringen | 13.01 18:00
de erinnere mich um 8 Jan anzurufen | Jan anrufen | 13.01 20:00
de Stell mir einen Wecker für sechs Uhr dreißig | Wecker | 14.01 06:30
de Alarm 6:30 morgen | Alarm | 14.01 06:30
de /remind morgen um 9 Schule anrufen | Schule anrufen | 14.01 09:00
de /remind@some_bot Müll am 20. 17:30 | Müll | 20.01 17:30
de /remind at 17:30 call mom | call mom | 13.01 17:30
ru /remind завтра в 9 позвонить в школу | позвонить в школу | 14.01 09:00
pt me lembra de ligar às duas | ligar | 13.01 14:00
pt me lembra de ligar as duas da tarde | ligar | 13.01 14:00
es recuérdame mañana a primera hora llamar a Pedro | llamar a Pedro | 14.01 07:00
fr rappelle-moi dem1 à 11h d'envoyer le rapport | envoyer le rapport | 14.01 11:00
it ricordami ven alle 21,30 di guardare la partita | guardare la partita | 15.01 21:30
de Timer für 3 Stunden | Timer | 13.01 13:20
de remind me to tag the photo at 5 | tag the photo | 13.01 17:00
es Recuérdame mañana por la mañana llamar a Ana | llamar a Ana | 14.01 09:00
es ¿Puedes recordarme pagar la luz el viernes a las cinco y media de la tarde? | pagar la luz | 15.01 17:30
es recuerdame los lunes y jueves a las 18 entrenar | entrenar | 14.01 18:00, 18.01 18:00
es recuérdame mañana llamar al 112 | llamar al 112 | 14.01 09:00
es recuérdame mañana comprar 🥛 | comprar 🥛 | 14.01 09:00
es despiértame a las siete menos cuarto | Alarma | 14.01 06:45
es pon un temporizador de hora y media para el asado | Temporizador: asado | 13.01 11:50
fr Peux-tu me rappeler d'appeler maman ce soir à 20h30 ? | appeler maman | 13.01 20:30
fr rappelle moi demain à huit heures de partir | partir | 14.01 08:00
fr rappelle-moi à 9h de sortir | sortir | 14.01 09:00 or 13.01 21:00
fr rappelle-moi dans 1h30 de sortir le chien | sortir le chien | 13.01 11:50
fr Rappelle-moi le 15 de chaque mois de payer la facture | payer la facture | 15.01 09:00, 15.02 09:00
fr Rappelle-moi le 7 sept à dix-sept heures la rentrée | rentrée | 07.09 17:00
fr rappelle-moi à 13h30 samedi 16 janvier de voter | voter | 16.01 13:30
fr Mets une alarme à 6h45 | Alarme | 14.01 06:45
pt Me lembra de ir ao dentista sexta às duas e meia da tarde | ir ao dentista | 15.01 14:30
pt lembra-me daqui a vinte minutos de estender a roupa | estender a roupa | 13.01 10:40
pt Me lembra dia 10 de dez de comprar presentes | comprar presentes | 10.12 09:00
pt Me lembra de 8 em 8 horas de tomar o remédio | tomar o remédio | 13.01 18:20, 14.01 02:20
pt me lembra todo dia 15 de pagar a fatura | pagar a fatura | 15.01 09:00, 15.02 09:00
pt Define um alarme para quinze para as sete da manhã | Alarme | 14.01 06:45
ru Напомни в пятницу в половине третьего про врача | про врача | 15.01 14:30
ru напомни мне позвонить маме сегодня в двадцать тридцать | позвонить маме | 13.01 20:30
ru Напоминай по будням в 7:15 взять пропуск | взять пропуск | 14.01 07:15, 15.01 07:15
ru напомни завтра приготовить завтрак | приготовить завтрак | 14.01 09:00
ru напомни 20 числа оплатить интернет | оплатить интернет | 20.01 09:00
ru разбуди меня завтра в полседьмого | Будильник | 14.01 06:30
ru напомни этим вечером в девять выйти | выйти | 13.01 21:00
ru поставь таймер на 2 часа | Таймер | 13.01 12:20
it Mi ricordi domattina di comprare il pane? | comprare il pane | 14.01 09:00
it ricordami tra un'ora e mezza che devo uscire | uscire | 13.01 11:50
it Avvisami alle ventuno e trenta di caricare il telefono | caricare il telefono | 13.01 21:30
it Ricordami dal lunedì al venerdì alle 7:15 di prendere il badge | prendere il badge | 14.01 07:15, 15.01 07:15
it timer di 5 minuti e 30 secondi | Timer | 13.01 10:25
""")

LEFT_TO_THE_MODEL = rows("""
de erinnere mich mogen um 5 an den Müll
de erinnere mich jden Tag um 8 Uhr an die Tabletten
de erinnere mich um 8 Uhr 20 Euro zu überweisen
de erinnere mich eine Stunde vor dem Meeting um 15 Uhr
de erinnere mich, einen Tisch für Freitag zu reservieren
de erinnere mich um 17 Uhr an den Müll am Fr
de erinnere mich 15.02 an die Miete
de erinnere mich übernächsten Montag an das Papier
de erinnere mich in ein paar Tagen um 9 Uhr an das Papier
de erinnere mich um 5 nein um 6 an den Müll
de remind me to call Oma morgen at 5
de Mach die Erinnerung für morgen aus
de Stelle die Erinnerung Zahnarzt auf 15 Uhr
de Erinnere mich an das morgige Meeting um 10
de Setze meine Erinnerung zum Einkaufen auf morgen
fr rappelle-moi de prendre mes cachets matin et soir
de Alarm 6:30 mogen
de erinnere mich Mo-Fr um 9 Uhr an die Tabletten
de erinnere mich um 9 Uhr zum Quartalsende an die Steuer
fr rappelle-moi à 14h pour la Chandeleur de faire des crêpes
it ricordami domani a merenda di uscire
pt me lembra às 15h na outra sexta de sair
es recuérdame el otro lunes a las 9 llamar
ru напомни в 15:00 ежеквартально платить
de halte den Timer für 5 Minuten an
es recuérdame llamar a las 3 clientas mañana
es recuérdame llamar a Domingo a las 5
es recuérdame llamar a Ana a las 5 y comprar pan mañana
es recuérdame cada día correr durante 30 minutos
es recuérdame mañana si llueve coger el paraguas
es ¿alarma para mañana?
es añade esto a la lista
fr rappelle-moi le lundi à 8h de sortir les poubelles
fr rappelle-moi d'acheter de la crème de nuit demain
fr rappelle-moi demain de faire 1h de sport
fr rappelle-moi à 15h heure de Paris d'appeler
fr rappelle-moi jeudi en huit de sortir
fr ajoute 5 minutes au minuteur
pt me lembra da segunda dose às 8h
pt me lembra amahã às 9 de sair
ru напомни зайти в 5 кабинет
ru напомни через день полить цветы
ru напомни в 15:00 по мск позвонить
it ricordami di pagare le due
pt me lembra de comprar as duas
pt me lembra às 17h de chamar o Sr. Domingo
it ricordami alle 17 di chiamare Domenica
it ricordami di chiamare Domenica alle 17
fr rappelle-moi à 17h d'appeler M. Lundi
es recuérdame a las 17 visitar don Domingo
pt me lembra de cuidar das duas amanhã
es recuérdame mañana comprar las 2
fr rappelle-moi demain de jouer à deux
it ricordami domani alle 10 di chiamare Domenica
de erinnere mich um 10 Herrn Freitag anzurufen
de erinnere mich um 17 Uhr Frau Freitag anzurufen
de /remind Müll mogen 17:30
it ricordami domani alle 2 di notte di uscire
""")


@pytest.mark.parametrize(("code", "message", "task", "times"), REQUESTS)
def test_a_request_keeps_its_own_words_and_gets_its_time(code, message, task, times):
    [item] = read(code, message).items
    assert (item.task, rings(item)) == (task, times)


@pytest.mark.parametrize(("code", "message"), LEFT_TO_THE_MODEL)
def test_a_doubtful_request_is_not_guessed_at(code, message):
    assert read(code, message) is None


@pytest.mark.parametrize(
    ("code", "message", "name", "things"),
    rows("""
de Setz Milch, Eier und Brot auf die Einkaufsliste | einkauf | Milch, Eier, Brot
es añade leche y pan a la lista de la compra | compra | leche, pan
fr Ajoute du lait et de la farine à la liste de courses | courses | lait, farine
pt coloca arroz e feijão na lista de compras | compras | arroz, feijão
ru добавь молоко и хлеб в список покупок | покупки | молоко, хлеб
it aggiungi latte e uova alla lista della spesa | spesa | latte, uova
"""),
)
def test_things_go_on_a_list(code, message, name, things):
    assert [(item.task, item.list_name) for item in read(code, message).items] == [
        (thing, name) for thing in things.split(", ")
    ]


@pytest.mark.parametrize(
    ("code", "frame", "words"),
    [
        ("de", "erinnere mich {} um 17 Uhr an den Müll", "morgen übermorgen Freitag täglich montags"),
        ("es", "recuérdame {} a las 17 sacar la basura", "mañana viernes diariamente"),
        ("fr", "rappelle-moi {} à 17h de sortir", "demain vendredi samedi"),
        ("pt", "me lembra {} às 17h de sair", "amanhã sábado domingo diariamente"),
        ("ru", "напомни {} в 17:00 выйти", "завтра послезавтра ежедневно"),
        ("it", "ricordami {} alle 17 di uscire", "domani dopodomani venerdì"),
    ],
)
def test_a_mistyped_day_gives_the_right_time_or_none(code, frame, words):
    chance = random.Random(14)
    for word in words.split():
        meant = rings(read(code, frame.format(word)).items[0])
        for _ in range(12):
            at = chance.randrange(len(word) - 1)
            before, letter, following, after = word[:at], word[at], word[at + 1], word[at + 2 :]
            slip = before + chance.choice([following, following + letter, letter * 2 + following]) + after
            request = read(code, frame.format(slip))
            assert not isinstance(request, Add) or rings(request.items[0]) == meant, slip


def test_parse_takes_a_language_and_loads_no_other():
    lines = [{"phrase": "domani alle 17", "language": code, "now": "2027-01-13T10:20"} for code in ("it", "en", "xx")]
    script = "import sys; from bot.cli import parse; import argparse; parser = argparse.ArgumentParser()\n"
    script += "parse.add_arguments(parser); parse.run(parser.parse_args(['--jsonl', '--zone', 'UTC']))\n"
    script += "print([name[-2:] for name in sys.modules if name.startswith('phrases.languages.')])"
    asked = "".join(json.dumps(line) + "\n" for line in lines)
    printed = subprocess.run([sys.executable, "-c", script], input=asked, capture_output=True, text=True, check=True)
    *answers, loaded = printed.stdout.splitlines()
    italian, english, unknown = map(json.loads, answers)
    assert italian == {"times": ["2027-01-14T17:00:00"]} and english["times"] == [] and loaded == "['it']"
    assert all(code in unknown["error"] for code in language_codes())
