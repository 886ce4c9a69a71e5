"""Ask, and take whatever happens as an answer: the bot never depends on the model."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.domain.opinion import Consultation
from bot.llm.client import Completion, complete
from bot.llm.endpoint import Endpoint
from bot.llm.errors import NoOpinion
from bot.llm.reply import opinion_of
from bot.llm.request import Request

Complete = Callable[[Endpoint, Mapping[str, Any]], Completion]


def consult(endpoint: Endpoint, request: Request, call: Complete = complete) -> Consultation:
    tokens = 0
    try:
        completion = call(endpoint, request.body(endpoint.model))
        tokens = completion.tokens
        return Consultation(opinion_of(completion.text, request), tokens=tokens)
    except NoOpinion as none:
        return Consultation(failure=none.failure, detail=none.detail, tokens=tokens)
