"""The project's version where no statement gives it. All text here is in lower case."""

import re

from bot.extract.environment.project import Project
from bot.extract.environment.versions import COMMIT, NUMBER
from bot.extract.patterns import regex

LINE = r"(?P<branch>master|main|develop|dygraph|nightly)"
# In the reporter's sentences, surest first.
SPOKEN = tuple(
    map(
        regex,
        (
            rf"(?:commit|revision|checkout|\bsha\b|提交)(?: ?(?:id|hash|is|号))?"
            rf"[\s:：=`*(#为是]{{0,6}}{COMMIT}",
            rf"(?:release[/ -]|\btag:? |分支[:： 是为]{{0,3}})v?{NUMBER}",
            rf"(?:latest|current|newest|\bon|\bfrom|using|最新的?|分支[:： 是为]{{0,3}})(?: the)? ?`?{LINE}"
            r"(?![\w/-]|\.\w| (?:process|thread|node|func|script|file|page|gpu|machine))",
            rf"\b{LINE}`? ?(?:branch|分支|版本)",
            r"(?:(?:use|using|on|with|pulled|cloned|running) the (?:latest|newest) "
            r"(?:version|code|release|commit)(?! of (?!th))|最新的?(?:代码|版本?))(?P<latest>)",
        ),
    )
)
# The version is then another thing's, or one that the reporter does not run.
NOT_THEIRS = regex(
    r"(?:paddle|torch|tensorflow|\btf|cuda|python|transformers|驱动|飞桨)(?![a-z]{3})[^\n，。,]{0,14}$"
    r"|(?:fixed|introduced|broken|caused|added|removed|since|before|works?|worked)\b[^\n.,]{0,20}$"
)
AFTER_NAME = (
    rf"(?:[-_]release)?[-_]v?{NUMBER}[\w.-]{{0,30}}[/\\]",  # a folder or an egg
    rf"[\w/-]{{0,30}}:v?{NUMBER}",  # an image's tag
    rf"(?:\[[\w,]{{1,40}}\]|[-_][a-z]{{1,12}}){{1,3}}(?:==|-(?=[\d.]{{3,12}}-(?:cp|py))){NUMBER}",  # pip
    rf"[- ](?:llm )?(?:engine|api server)[ (]{{1,2}}(?:version |v){NUMBER}",  # a banner
    rf"(?:-|\.git@){LINE}\b",  # a download of a branch
)


def implied_version(said: str, text: str, project: Project) -> str | None:
    """From a path, an image's tag or a pip line, else from such words as "I am on commit 65eeb1b"."""
    names = "|".join(map(re.escape, project.names))
    ends = [it.end() for it in regex(names).finditer(text)][:200] if names else []
    *exact, branch = (
        next(filter(None, (regex(it).match(text, at) for at in ends)), None) for it in AFTER_NAME
    )
    spoken = (
        match
        for pattern in SPOKEN
        for match in pattern.finditer(said)
        if not NOT_THEIRS.search(said[max(match.start() - 40, 0) : match.start()])
    )
    match = next(filter(None, exact), None) or next(spoken, branch)
    return next(filter(None, match.groupdict().values()), "latest") if match else None
