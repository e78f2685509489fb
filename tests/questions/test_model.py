"""Questions with the real model."""

import socket
from unittest import mock

import numpy as np
import pytest
from scipy.special import erf

from skimlight import SkimlightError, ask
from skimlight.models import bert, reranker
from skimlight.runtime.cancellation import working_for
from skimlight.web.idle import release_memory

QUESTION = "How fast does a glacier move?"
PASSAGES = [
    "A typical glacier advances about 25 centimetres a day.",
    "Glaciers cover a tenth of the land, and hold most of the world's fresh water.",
    "Bizet composed Carmen.",
]
# From transformers' BertForSequenceClassification, in single precision.
REFERENCE_LOGITS = [6.839, -4.62, -11.179]


def test_the_logits_are_those_of_the_reference_implementation_however_they_are_batched(model):
    logits = reranker.load_reranker().logits
    assert logits(QUESTION, PASSAGES * 3) == pytest.approx(REFERENCE_LOGITS * 3, abs=0.02)
    assert logits(QUESTION, PASSAGES[2:]) == pytest.approx(REFERENCE_LOGITS[2:], abs=0.02)


def test_gelu_is_close_to_the_exact_one():
    values = np.linspace(-12, 12, 400, dtype=np.float32).reshape(100, 4)
    assert bert.gelu(values.copy()) == pytest.approx(values * (1 + erf(values / 2**0.5)) / 2, abs=1e-3)


def test_the_model_prefers_the_answer_to_the_sentence_with_the_same_words(page, request):
    question = "How fast does a glacier move, in centimetres?"
    assert ask(page, question).answers[0].text.startswith("Many people")
    request.getfixturevalue("model")
    found = ask(page, question)
    assert (found.answers[0].text, found.found, found.reranked, found.notices) == (
        PASSAGES[0],
        True,
        True,
        (),
    )


def test_another_subject_is_not_found(page, model):
    assert not ask(page, "Who composed the opera Carmen?").found


def test_other_languages_never_load_it(model):
    found = ask("Ein Gletscher ist eine Eismasse, die langsam zu Tal fließt.", "Was ist ein Gletscher?")
    assert (len(found.answers), found.reranked, reranker._loaded.cache_info().currsize) == (1, False, 0)


def test_awkward_text_is_read(model):
    document = {"title": "Ice " * 999, "paragraphs": ["The ice \ud83d is [SEP] cold and " * 999]}
    assert ask(document, "Is \udc00 the ice cold? " * 20).reranked


def test_it_is_loaded_once_and_goes_when_the_server_is_idle(model):
    loaded = reranker.load_reranker()
    assert reranker.load_reranker() is loaded
    release_memory()
    assert reranker.load_reranker() is not loaded


def test_a_cancelled_question_stops_at_the_next_batch(page, model):
    with (
        mock.patch.object(bert.Bert, "logits", autospec=True, side_effect=bert.Bert.logits) as batch,
        working_for(lambda: batch.called),
        pytest.raises(SkimlightError, match="hung up"),
    ):
        ask(page, QUESTION)
    assert batch.call_count == 1


def test_a_damaged_model_is_removed_and_the_first_stage_answers(page, model):
    path = model / "tokenizer.json"
    damaged = path.read_bytes().replace(b"glacier", b"glazier")
    path.unlink()
    path.write_bytes(damaged)
    found = ask(page, QUESTION)
    assert (len(found.answers), found.reranked, found.notices[0].code) == (3, False, "damaged-model")
    assert not reranker.is_installed()


def test_a_question_is_not_sent_stored_or_logged(client, model, home, monkeypatch, capfd, caplog):
    monkeypatch.delenv("SKIMLIGHT_OFFLINE")
    files = set(home.rglob("*"))
    with mock.patch.object(socket.socket, "connect") as connect:
        answer = client.post("/v1/ask", json={"paragraphs": PASSAGES, "question": QUESTION})
    assert (answer.json["reranked"], connect.called, set(home.rglob("*"))) == (True, False, files)
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")
