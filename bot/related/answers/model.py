"""The chance that a reply answers its issue: a logistic regression that `training_data.replies.fit` fits."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import pairwise
from typing import Literal
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bot.related.answers.pieces import Piece

FORMAT = 1  # raise it, and fit again, whenever `features` changes
COLUMNS = 2**17
OPENING = 12  # sentences: an answer comes early, and a signature or a list of tutorials late
SHAPE_WEIGHT = 0.25

Role = Literal["maintainer", "reporter", "other"]

_STAND_INS = (
    (re.compile(r"`+[^`]+`+"), " _code "),
    (re.compile(r"https?://[!-~]+"), " _link "),
    (re.compile(r"#\d+|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b"), " _reference "),
    (re.compile(r"\d+(?:\.\d+)+"), " _version "),
    (re.compile(r"(?<![a-z\d])(?:[a-z\d]+[_./][a-z_][a-z\d_./]*|--[a-z][a-z_-]*)"), " _name "),
    (re.compile(r"\d+"), " _number "),
)
_TOKEN = re.compile(r"_[a-z]+|[a-z']+|[\u4e00-\u9fff?？]")
# Words that do one job share a column too, so that a rare one gains from what was learnt of the others.
_FAMILIES = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "change of version": r"\b(?:upgrad|downgrad|(?:re|un)?install|pull\b|update to)|升级|降级|安装|重装",
        "advice": r"\b(?:try|use|set|change|replace|remove|pass|make sure|need to|you (?:can|should|must))\b"
        r"|建议|试试|尝试|需要|改成|改为|换成|修改|设置",
        "cause": r"\b(?:because|caused|due to|since|means|the reason)\b|原因|因为|由于|导致",
        "fix": r"\b(?:fixed|solved|resolved) (?:it )?(?:by|in|with|now)\b|\bworkaround|已经?修复|就[可好行]",
        "request": r"\b(?:provide|share|post|paste|attach|send|reproduc\w+|more (?:details|info\w*))\b"
        r"|提供|[贴发]一?下|复现|补充",
        "promise": r"\b(?:I|we)(?:.ll| will| are|.m| am)\b|我们?[会来先再]|稍[等后]|后续",
    }.items()
}
_QUESTION = re.compile(r"(?:[?？]|[吗么呢])\W{0,3}$")


@dataclass(frozen=True)
class ReplyModel:
    weights: NDArray[np.float32]
    bias: float

    def chance(self, pieces: Sequence[Piece], role: Role) -> float:
        if not pieces:
            return 0
        columns = features(pieces, role)
        odds = self.bias + float(self.weights[list(columns)] @ np.array(list(columns.values())))
        return 1 / (1 + math.exp(-odds))


@cache
def shipped_model() -> ReplyModel:
    """Part of the program, as the templates are. A checkout that is not installed has `models` at its top."""
    package = "bot.models" if find_spec("bot.models") else "models"
    with (files(package) / f"replies-{FORMAT}.npz").open("rb") as file, np.load(file) as arrays:
        return ReplyModel(arrays["weights"].astype(np.float32), float(arrays["bias"]))


def features(pieces: Sequence[Piece], role: Role) -> dict[int, float]:
    """Words, pairs of words and the reply's shape, by hashed column."""
    sentences = [it.text for it in pieces if not it.is_code][:OPENING]
    words, said = set(), 0
    for sentence in sentences:
        tokens = _tokens(sentence)
        words |= {*tokens, *map(" ".join, pairwise(["^", *tokens, "$"]))}
        if not _QUESTION.search(sentence):  # "you can use" answers, and "can you use ...?" may not
            words |= {f"said {it[:5]}" for it in tokens}
            said += len(tokens)
    questions = sum(bool(_QUESTION.search(it)) for it in sentences)
    statements = " ".join(it for it in sentences if not _QUESTION.search(it))
    shape: dict[str, float] = {
        **{name: bool(pattern.search(statements)) for name, pattern in _FAMILIES.items()},
        f"by {role}": 1,
        "words said": math.log1p(min(said, 60)) / 2,
        "questions": questions / (len(sentences) or 1),
        "opens with a question": bool(sentences and _QUESTION.search(sentences[0])),
        f"code by {role}": any(it.is_code for it in pieces),
        **{f"{it} by {role}": 0.5 for it in words & {"_code", "_link", "_reference", "_name"}},
    }
    columns = dict.fromkeys(map(_column, words), 1 / math.sqrt(len(words) + 10))
    return columns | {_column(f"={name}"): SHAPE_WEIGHT * value for name, value in shape.items()}


def _tokens(sentence: str) -> list[str]:
    sentence = sentence.lower().replace("’", "'")
    for pattern, stand_in in _STAND_INS:
        sentence = pattern.sub(stand_in, sentence)
    return _TOKEN.findall(sentence)


def _column(term: str) -> int:
    return crc32(term.encode()) % COLUMNS
