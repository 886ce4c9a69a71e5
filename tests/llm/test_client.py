import json

import pytest

from bot.domain.errors import InputError
from bot.llm.consulting import consult
from bot.llm.endpoint import Endpoint
from bot.llm.request import Request
from tests.llm.endpoint import CAUSE, KEY, FakeModel, reply
from tests.ways import environment

REQUEST = Request("Reply in JSON.", "CUDA out of memory")


def test_one_call_with_the_key_gives_the_opinion_and_its_cost(model):
    it = consult(model.endpoint(), REQUEST)
    assert (it.opinion.causes, it.tokens, it.outcome) == ((CAUSE,), 1000, "answered")
    assert (model.requests, model.heads) == (
        [REQUEST.body("tiny")],
        [("/v1/chat/completions", f"Bearer {KEY}")],
    )


@pytest.mark.parametrize(
    ("status", "body", "failure"),
    [
        (429, "slow down", "rate-limited"),
        (503, "loading", "server-error"),
        (401, f"Incorrect API key provided: {KEY}", "rejected"),
        (307, "moved", "rejected"),
        (400, "This model's maximum context length is 2048 tokens", "context-overflow"),
        (200, "<html>", "bad-json"),
        (200, '{"choices": []}', "bad-json"),
        (200, " " * 2**21, "bad-json"),
        (
            200,
            json.dumps({"choices": [{"message": {"content": None, "reasoning_content": "So"}}]}),
            "bad-json",
        ),
        (200, json.dumps({"choices": [{"message": {"refusal": "No."}}]}), "refusal"),
    ],
    ids=range(10),
)
def test_a_failure_is_named_without_the_key_and_not_retried(model, status, body, failure):
    model.status, model.body = status, body
    it = consult(model.endpoint(), REQUEST)
    assert (it.opinion, it.failure, len(model.requests)) == (None, failure, 1)
    assert KEY not in repr(it)


def test_an_endpoint_that_hangs_or_drips_times_out(model):
    model.may_answer.clear()
    assert consult(model.endpoint(seconds=0.1), REQUEST).failure == "timeout"
    model.drips = True
    model.may_answer.set()
    assert consult(model.endpoint(seconds=0.2), REQUEST).failure == "timeout"


def test_an_endpoint_that_has_stopped_is_unreachable():
    with FakeModel() as model:
        endpoint = model.endpoint()
    assert consult(endpoint, REQUEST).failure == "unreachable"


def test_a_reply_cannot_publish_the_key(model):
    model.content = reply(f"Use {KEY}.")
    assert KEY not in consult(model.endpoint(), REQUEST).opinion.causes[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", ""), ("URL", "localhost:1"), ("URL", f"http://u:{KEY}@localhost/v1"), ("MODEL", ""),
     ("KEY", f"{KEY}\nx"), ("SECONDS", "soon")],
)  # fmt: skip
def test_a_wrong_variable_is_named_and_not_repeated(model, name, value):
    with environment(model.env | {f"ISSUE_MEDIC_LLM_{name}": value}), pytest.raises(InputError) as raised:
        Endpoint.required()
    assert str(raised.value).startswith(f"ISSUE_MEDIC_LLM_{name}")
    assert KEY not in str(raised.value)
