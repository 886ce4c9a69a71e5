"""Whether the reporter says that an earlier version worked. All text here is in lower case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from bot.domain.evidence import Environment
from bot.extract.claims.signals import MAX_PROSE, SENTENCE_END
from bot.extract.claims.version_claims import OUTCOME, our_versions, outcomes_of
from bot.extract.environment.project import Project
from bot.extract.patterns import regex
from bot.patterns import PatternSet

MAX_SENTENCE = 400
MAX_SENTENCES = 40  # of those that name a version

ONLY_NOW = regex(
    r"still|same (?:error|problem|issue)|either|both|persist|as before|as suggested|不变|仍|还是|依然|依旧"
    r"|同样的?[错问]|[也都]不"
)
UPGRADED = regex(
    r"(?:after|since|when|until|\bi|we)\b[a-z ]{0,9} "
    r"(?:upgrad|updat|mov(?:ed|ing) from|switch(?:ed|ing) from)"
    r"|(?:升级|更新|升到)[^，,]{0,30}(?:后|[，,][^，,]{0,12}(?:报|错|失败|崩))"
)
SINCE_THEN = regex(r"\b(?:now|since|then|after)\b|现在|之后|然后|结果")
FROM_TO = regex(r"(?:\bto\b|->|→|[到至为成])[a-z =`*-]{0,20}$")
DOWNGRADED = PatternSet(
    [r"降级|降到|回退|[退降换]回|downgrad|roll(?:ed|ing)? back|revert|(?:go|going|went) back"]
)
# Said outright, with or without the versions.
DECLARED = PatternSet(
    [
        r"(?:is|it's|like) a (?:\w+ )?regression (?:from|since|in v?\d|introduced|compared)"
        r"|^regression (?:from|since)",
        r"(?:work(?:ed|ing)|was (?:fine|ok)|ran) (?:\w+ )?(?:before|prior to|until) (?:the |i |we |my )?"
        r"(?:upgrad|updat)"
        r"\w*(?:\W*$|,| to v?\d| (?:and|but)\b)",
        r"(?:previous|older|earlier|last) (?:version|release)s? (?:worked|works|w(?:as|ere) (?:fine|ok))"
        r"|(?:worked|works|was working)(?: fine| well)? (?:in|on|with) (?:the |an )?"
        r"(?:previous|older|earlier) "
        r"(?:version|release)",
        r"(?:升级之?前|更新之?前|(?:旧|老|上一?个|[之以]前的?)版本)[是还都中上下一直]*"
        r"(?:正常|好好?的|可以的|没有?(?:这个|此)?问题|不会?报错)",
        r"(?:升级|更新)[^。]*后[^。]*(?:之前|以前|原来)[是还都一直]*(?:正常|好好?的|可以的|没有?问题)",
        r"(?:did(?: not|n't) (?:happen|occur)|used to work) (?:in|on|with) (?:version )?v?\d+\.\d",
    ]
)
GUESSED = PatternSet([r"是否|是不是|可能|如果|\b(?:maybe|perhaps|whether|if|not sure|would)\b"])
CUE = PatternSet([r"\d\.\d|develop|nightly|master|version|release|upgrad|updat|版本|升级|更新"])
NUMBER = regex(r"\d+")


@dataclass(frozen=True)
class Regression:
    worked_in: str | None = None
    fails_in: str | None = None

    def corrected(self, found: Environment, project: Project) -> Environment:
        """The reporter's version is the one that fails, though they may name the other first, or neither."""
        framework, own = found.framework_version, found.project_version
        if not self.fails_in:
            return found
        if not framework and not own:
            is_frameworks = bool(found.framework and (project.is_framework or not project.name))
            framework = self.fails_in if is_frameworks else None
            own = self.fails_in if project.name else None
        elif self.worked_in:
            framework, own = (self.fails_in if it == self.worked_in else it for it in (framework, own))
        return replace(found, framework_version=framework, project_version=own)


def _release(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in NUMBER.findall(version)) or (999,)


def _follows(old: str, new: str) -> bool:
    """Two numbers far apart are versions of different things."""
    before, after = _release(old), _release(new)
    is_same = after[: len(before)] == before and "post" not in new
    return before < after and not is_same and (after[0] - before[0] <= 1 or new.isalpha())


def _after_upgrade(sentence: str, following: str, versions: list[re.Match[str]]) -> Regression | None:
    """As in "after upgrading from A to B it fails", which says nothing outright of A."""
    if not UPGRADED.search(sentence) or ONLY_NOW.search(f"{sentence} {following}"):
        return None
    new = next(
        (it for it in versions if FROM_TO.search(sentence[max(it.start() - 30, 0) : it.start()])), None
    )
    told = sentence if OUTCOME.search(sentence) or not SINCE_THEN.search(following) else following
    if not new or {it.lastgroup for it in OUTCOME.finditer(told)} != {"fails"}:
        return None
    return Regression(next((it[0] for it in versions if _follows(it[0], new[0])), None), new[0])


def find_regression(prose: str, installed: Sequence[str | None], names: Sequence[str]) -> Regression | None:
    """`installed` are the versions that the report states, and `names` the project's own."""
    if not CUE.occur_in(prose):
        return None
    sentences = [it[:MAX_SENTENCE] for it in SENTENCE_END.split(prose[:MAX_PROSE]) if it]
    relevant = (pair for pair in pairwise([*sentences, ""]) if CUE.occur_in(pair[0]))
    versions: dict[str | None, list[str]] = {"works": [], "fails": [], "unsure": [], None: []}
    implied = None
    for sentence, following in islice(relevant, MAX_SENTENCES):
        ours = our_versions(sentence, names)
        outcomes = list(outcomes_of(sentence, ours)) if ours else []
        for version, outcome in outcomes:
            versions[outcome].append(version)
        restored = next((it for it, outcome in outcomes if outcome == "works"), None)
        if (DECLARED.occur_in(sentence) and not GUESSED.occur_in(sentence)) or (
            restored and DOWNGRADED.occur_in(sentence)
        ):
            implied = implied or Regression(restored)
        if not (implied and implied.worked_in):
            implied = _after_upgrade(sentence, following, ours) or implied
    good = [it for it in versions["works"] if it not in versions["fails"]][:9]
    # A report is about a failure, so a later version that it only names is the one that fails.
    bad = [it for it in (*versions["fails"], *installed, *versions[None]) if it and it not in good][:20]
    pairs = (Regression(old, new) for new in bad for old in good if _follows(old, new))
    # Where both are installed, they are versions of two packages.
    return next((it for it in pairs if not {it.worked_in, it.fails_in} <= set(installed)), implied)
