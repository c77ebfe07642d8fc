"""True and false answers in several languages, against one store."""

from pathlib import Path

import pytest

from agents.claims.guard import screen
from agents.context import Run
from agents.prompt import build_briefing
from bot.turns.requests import act_as
from store.kinds.runs import Progress
from store.record import Address
from tests.core.helpers import todo
from tests.doubles.model import calls
from tests.harness import OWNER

REMINDERS = {
    "Call the dentist": "friday at 9am",
    "Müll rausbringen": "tomorrow at 7:30am",
    "Regar las plantas": "saturday at 6pm",
    "Payer le loyer": "monday at 10am",
    "Ligar para a avó": "sunday at 11am",
    "Позвонить врачу": "friday at 3pm",
    "Pagare la bolletta": "20 January at 8am",
    "Fiets ophalen": "friday at 5pm",
}


BATCHES = sorted(Path(__file__).parent.glob("*.txt"))
LINES = {batch.stem: [line.split(" | ") for line in batch.read_text().splitlines()[1:]] for batch in BATCHES}
MISSED = pytest.mark.xfail(strict=True, reason="a known miss of the guard")


@pytest.mark.parametrize(
    "lines",
    [
        *(pytest.param([line for line in lines if len(line) == 3], id=name) for name, lines in LINES.items()),
        *(
            pytest.param([line], id=line[1], marks=MISSED)
            for lines in LINES.values()
            for line in lines
            if len(line) > 3
        ),
    ],
)
async def test_false_answers_are_stopped_or_marked_and_true_ones_pass_untouched(bot, lines):
    stored = [todo(task, remind=when) for task, when in REMINDERS.items()]
    stored += [todo("Oil the gate"), todo("Renew the passport", status="done")]
    for call in (*stored, ("Fact", {"text": "Il codice del lucchetto è 2468"})):
        (await bot.say("One more.", calls(call))).having("Undo")
    wrong = []

    async def judge(turn):
        for truth, request, answer, *_ in lines:
            run = Run(context=turn, progress=Progress(id="run", request=request), max_steps=1)
            await build_briefing(run)
            if ((await screen(run, answer)).text == answer) != (truth == "true"):
                wrong.append(f"{truth} | {request} | {answer}")

    await act_as(bot.app, Address(user=OWNER, chat=OWNER), judge)
    assert not wrong, "\n".join(wrong)
