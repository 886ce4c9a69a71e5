"""A report as hashed terms, field by field. Saved models depend on these hashes: see `model.FORMAT`."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, repeat, starmap
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bot.classifier.cues import cues
from bot.classifier.manner import manner
from bot.domain.categories import Category
from bot.domain.evidence import Evidence

_TOKEN = re.compile(r"[a-z]{2,24}|[一-鿿?？]")
_WORD = re.compile(r"[a-z]{2,24}")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


class Hit(NamedTuple):
    """A rule that matched. A lower strength says more."""

    rule: str
    category: Category
    strength: int


class Counts(NamedTuple):
    """The distinct terms of a sample: their hashes, how often each occurs, and its field's index."""

    hashes: NDArray[np.uint32]
    counts: NDArray[np.int64]
    fields: NDArray[np.int64]


@dataclass(frozen=True)
class Sample:
    evidence: Evidence
    hits: Sequence[Hit] = ()  # best first

    @cached_property
    def counts(self) -> Counts:
        return count(terms(self))


def terms(sample: Sample) -> Mapping[str, list[str]]:
    evidence = sample.evidence
    error = evidence.error
    error_text = " ".join((error.message, *error.detail))[:600] if error else ""
    title = _ngrams(evidence.title[:300])
    prose = _ngrams(_ends(evidence.prose, 800, 200))
    message = _ngrams(_CAMEL_HUMP.sub(" ", error_text))
    # A word means much the same wherever it stands, so "whole" pools what the other fields keep apart.
    story = [*title, *title, *prose, *message]
    return {
        "title": title,
        "error": message,
        "story with an error": story if error else [],
        "story without one": [] if error else story,
        "whole": [*story, *_TOKEN.findall(_ends(evidence.log, 500, 1200).lower())],
        "spelling": _pieces(f"{evidence.title[:100]} {error_text[:120]}"),
        "place": _place(evidence),
        "rules": [hit.rule for hit in sample.hits[:4]],
        "cues": [f"{cue} ({'with' if error else 'no'} error)" for cue in _cues(title, story)],
        "facts": _facts(evidence),
        # New fields go last: a saved vocabulary reads the fields that it was trained with and no others.
        "manner": manner(evidence, title, prose),
        "first and last words": _first_and_last(evidence),
    }


def term_hashes(field: str, words: Sequence[str]) -> Iterator[int]:
    return map(crc32, map(str.encode, words), repeat(crc32(field.encode())))


def count(terms_by_field: Mapping[str, list[str]]) -> Counts:
    sizes = [len(words) for words in terms_by_field.values()]
    every = np.fromiter(chain(*starmap(term_hashes, terms_by_field.items())), np.int64, sum(sizes))
    # With the field in the lowest byte, a plain sort does the work of a stable argsort in much less time.
    keys = every << 8 | np.arange(len(sizes)).repeat(sizes)
    keys.sort()
    hashes = (keys >> 8).astype(np.uint32)
    is_edge = np.ones(len(keys) + 1, bool)
    is_edge[1:-1] = hashes[1:] != hashes[:-1]
    (edges,) = is_edge.nonzero()
    first = edges[:-1]
    return Counts(hashes[first], edges[1:] - first, keys[first] & 255)


def digest(evidence: Evidence) -> int:
    """Recognises a training issue later without keeping its text."""
    letters = "".join(filter(str.isalnum, evidence.title + evidence.opening[:1000]))
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest())


def _ngrams(text: str) -> list[str]:
    """Words and pairs of words; a Chinese character counts as a word."""
    tokens = _TOKEN.findall(text.lower())
    return [*tokens, *map(" ".join, pairwise(tokens))]


def _pieces(text: str) -> list[str]:
    """Runs of four letters, which survive typos and find the words inside `loadmodel`."""
    text = " ".join(_WORD.findall(text.lower()))
    return [text[at : at + 4] for at in range(len(text) - 3)]


def _place(evidence: Evidence) -> list[str]:
    """Where it failed: one error is `conversion` in an exporter and `data` in a reader."""
    frames = evidence.error.stack[-5:] if evidence.error else ()
    places = " ".join(
        (evidence.environment.command or "", *(f"{it.path[-40:]} {it.function or ''}" for it in frames))
    )
    return _WORD.findall(places[-600:].lower())


def _first_and_last(evidence: Evidence) -> list[str]:
    """Without an error, the point of a report is where it begins and in what it finally asks."""
    if evidence.error:
        return []
    return [*_ngrams(evidence.prose[:120]), *(f"last {it}" for it in _ngrams(evidence.prose[-60:]))]


def _ends(text: str, head: int, tail: int) -> str:
    return text if len(text) <= head + tail else f"{text[:head]}\n{text[-tail:]}"


def _cues(title: list[str], story: list[str]) -> list[str]:
    found = cues(story)
    all_it_says = [f"only {found}"] if len(found) < 3 else []
    return [*found, *all_it_says, *(f"title {cue}" for cue in cues(title))]


def _facts(evidence: Evidence) -> list[str]:
    shape = f"error={bool(evidence.error)} image={evidence.has_image}"
    return [
        shape,
        f"{shape} log={len(evidence.log).bit_length() // 3}",
        f"{shape} prose={len(evidence.prose).bit_length() // 2}",
        f"type={evidence.error and evidence.error.type}",
        f"version={bool(evidence.environment.framework_version)} repro={evidence.has_reproduction}",
        f"nan={bool(evidence.progress.nan_at)} finished={evidence.progress.finished}",
        f"project={evidence.project.lower()} error={bool(evidence.error)}",
        *evidence.signals,
    ]
