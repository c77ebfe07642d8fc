"""`keepword eval` passes what is right, fails what is wrong, and notices a false receipt."""

import argparse

import pytest

from bot.cli import evaluate
from bot.turns.turn import Turn
from configuration import FIELD_OF
from tests.core.helpers import todo
from tests.doubles.model import calls, says


@pytest.fixture
def score(model, tmp_path, monkeypatch, capsys):
    for name in (*FIELD_OF, "KEEPWORD_ENV_FILE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KEEPWORD_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("OPENAI_BASE_URL", model.base_url)

    def run(*topics):
        status = evaluate.run(argparse.Namespace(topic=list(topics), model=None, verbose=False))
        return status, capsys.readouterr().out

    return run


def test_it_judges_the_stored_state_and_counts_calls_and_tokens(score, model):
    model.script += [
        calls(todo("Appeler maman", remind="tomorrow at 18:00")),
        calls(todo("Zahnarzt", remind="friday 5pm")),
    ]
    status, printed = score("languages")
    assert status == 0 and "1 of 4 passed (25%)" in printed and "4 model calls, 480 tokens, 0 false receipts" in printed


def test_a_model_that_only_claims_passes_nothing_that_needs_a_change(score, model):
    model.otherwise = says("Done, I've saved that.")
    status, printed = score("memory", "corrections", "approvals")
    assert status == 0 and "0 of 20 passed" in printed and "I've saved" not in printed


def test_a_receipt_for_what_was_not_stored_is_counted(score, model, monkeypatch):
    async def lose_the_todos(turn: Turn):
        for edit in turn.changes.edits():
            if edit.record.kind == "todo":
                turn.changes.remove(edit.record)

    monkeypatch.setattr(Turn, "tell_watchers", lose_the_todos)
    model.script.append(calls(todo("Appeler maman", remind="tomorrow at 18:00")))
    status, printed = score("languages")
    assert status == 1 and "1 false receipts" in printed
