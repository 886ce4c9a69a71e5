"""What a project already holds that may answer a report: an earlier issue, a page of its docs, a release."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Standing = Literal[
    "answered",  # an issue or a page
    "known",  # the earlier issue is still open
    "fixed",  # in `version`, which the reporter is not known to have
    "merged",  # and not yet released
    "regression",  # the reporter has the version that fixed it, or a later one
]


@dataclass(frozen=True)
class Answer:
    kind: Literal["issue", "docs", "release"]
    source: str  # its address; offline, a page's path and anchor
    name: str  # what the link is called: `#12`, `docs/faq.md`, a release's tag
    quote: str | None  # the project's own words, redacted; None where they may only be linked
    standing: Standing = "answered"
    version: str | None = None
    remembered: bool = False  # a maintainer told the bot to give it for this error
    clues: Mapping[str, float] = field(default_factory=dict)  # for the ranker: named, each from 0 to 1
