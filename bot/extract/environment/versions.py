"""The version that a report gives for a name. All text here is in lower case."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.domain.evidence import Framework
from bot.extract.patterns import regex
from bot.patterns import PatternSet

MAX_STATEMENTS = 200

NUMBER = (
    r"(?P<version>(?:20)?\d{1,2}\.\d{1,3}(?:\.\d{1,3}){0,2}"
    r"(?:[-.]?(?:rc|alpha|beta|dev|a(?=\d)|b(?=\d))\d{0,10})?)"
    r"(?!\d|\.x\d| ?[gmk]b\b|%)"
)
BRANCH = r"(?P<branch>develop|dev|master|main|nightly|head)(?![a-z/_]|\.[a-z(])"
COMMIT = r"(?P<commit>(?=[a-f]{0,39}\d)[0-9a-f]{7,40})\b"
LABEL = r"(?:version|版本号?|分支|branch|commit(?: id)?)(?: ?\((?![\dv])[^()\n]{0,80}\))?"
# What may stand between a name and its version. The value may be on the line below a label.
GAP = (
    rf"(?P<gap>(?:[ \t]++|{LABEL}[*】 :：]{{0,6}}+(?:\n(?!\d[.)）] |[-* ]{{0,4}}python))?"
    rf"|\.(?:__version__|version)\)?\"?(?:\n(?='|\d{{1,2}}\.\d))?|\n(?=version: )|release/"
    rf"|[-_:：=*`'\"(（)）【】\[|@,，\\]"
    rf"|(?<=[-=])>"
    r"|library \(version, [^()\n]{1,80}\)|[gc]pu(?:版(?!本)|\.)?|🚀|框架|库|开发版|镜像|[使采]?用|安装|最新"
    r"|官方|[的是为都了]|试过|应该|现在"
    r"|目前|当前|(?:is|was|in(?= version)|stable|unknown|docker|image|git|tf|python|linux|win|x64|fluid"
    r"|latest|gpu|cpu|ver)\b\.?|[vr][. ]?(?=\d)|tf(?=\d)){0,14}+)"
)
NAMES: dict[Framework, tuple[str, ...]] = {
    "paddle": ("paddle", "飞桨", "fluid"),
    "pytorch": ("torch",),
    "tensorflow": ("tensorflow", "tf"),
}
# How each name may go on: PaddlePaddle, paddle_inference, tf-nightly.
SUFFIX = (
    r"(?: ?p{1,2}ad{1,3}le|[-_ ]?inference|[-_]nightly|[-_](?:macos|rocm|intel|xpu|npu|dcu)"
    r"|/(?:paddle|book|pytorch|tensorflow))?"
)
PART_OF_NAME = regex(r"(?:[a-z0-9][-_]?|\.)$")  # x2paddle, tb-paddle, onnx2tf
WHOLE_NAME = regex(r"(?:py|lib|p[a-z]{2,4}le|use|with|install-|[^a-z]-|\.\d{1,3}_?|cu\d{2,3})$")
FOLDER = regex(r"[/\\]$|^[> ]*\($")  # the name of an environment or a directory is no statement
# What a program or a page says about versions, not what the reporter has.
DEMAND = regex(
    r"requir|collecting|upgrade to|axis=-1\) from|not be included|new version|deprecat|since |removed in"
    r"|at least|will be|please (?:install|use|update)|recommend|要求|需要|建议|升级到"
)
RANGE = regex(
    r"\+(?![a-z\d])| ?(?:版本)?(?:及?以[上下后前]|之[前后]|expected|or (?:later|higher|above|newer|greater)"
    r"|and (?:later|above))|: `python"
)
PACKAGE_FILE = regex(r"[\w.+]{0,20}-(?:cp|py)\d|[\w.+]{0,20}\.dist-info")
# Git's name for a build, which the release follows.
BUILD = regex(r"(?:-rc\d)?-\d{3,6}-g[0-9a-f]{6}")
DESCRIBED = regex(r"(?:-rc\d)?-\d+-g[0-9a-f]{6,40}[-a-z]{0,6}[ ',]{1,4}" + NUMBER)
CLAUSE_END = regex("[，。；]")
BRANCH_GAP = regex(r"(?:-gpu)?[ :：=的(]{0,9}")
NAME_FOLLOWS = PatternSet(
    [r"\d(?:(?: release| version)? of |版本?的?|的)(?:paddle|飞桨|fluid|(?:py)?torch|tensorflow|tf)"]
)
IN_ADDRESS = regex(r"https?://\S*$")
# Apart from the name, because it is slow to compile and every project has another name.
AFTER_NAME = regex(rf"{SUFFIX}{GAP}(?:{NUMBER}|{BRANCH}|{COMMIT})")


def _statements(text: str, name: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Where the name starts, and what follows it."""
    spelled = "[-_ ]?".join(map(re.escape, re.split(r"[-_ ]", name)))
    end = 0
    for named in regex(spelled).finditer(text):
        if named.start() >= end and (match := AFTER_NAME.match(text, named.end())):
            end = match.end()
            yield named.start(), match


def version_in(match: re.Match[str]) -> str:
    parts = match.groupdict()
    value = parts.get("version") or parts.get("branch") or parts["commit"]
    return "develop" if value == "dev" or value.startswith("0.0.0") else value


def _names_another_thing(match: re.Match[str], before: str) -> bool:
    if PART_OF_NAME.search(before[-2:]) and not WHOLE_NAME.search(before[-8:]):
        return True
    is_folder = FOLDER.search(before) and ":" not in match["gap"] and "/" not in match[0]
    return bool(is_folder or IN_ADDRESS.search(before)) and not PACKAGE_FILE.match(match.string, match.end())


def _certainty(start: int, match: re.Match[str]) -> int | None:
    """How sure a statement is to be of the installed version: a form or a list beats a sentence."""
    text, gap = match.string, match["gap"]
    before = text[max(start - 100, 0) : start].rpartition("\n")[2]
    if _names_another_thing(match, before):
        return None
    labelled = bool(regex(LABEL).search(gap + text[match.end() : match.end() + 8]))
    if match["commit"]:
        return 0 if labelled or "@" in gap else None
    if match["branch"]:
        return 3 if labelled else 1 if BRANCH_GAP.fullmatch(gap) and not before.endswith("/") else None
    if DEMAND.search(CLAUSE_END.split(before)[-1]) or RANGE.match(text, match.end()):
        return 1 if "already satisfied" in before or (labelled and "\n" in gap) else None
    if BUILD.match(text, match.end()) and not DESCRIBED.match(text, match.end()):
        return 1  # the last tag before a build can be many releases old
    listed = len(before.removeprefix("[pip3]").strip(" -*>|`")) <= len("paddle")
    # `paddle` on PyPI is something else
    return 2 + listed + labelled + text.startswith("paddlepaddle", start)


def version_before_name(text: str, names: Sequence[str]) -> str | None:
    """As in "version 2.6.1 of Paddle"."""
    if not NAME_FOLLOWS.occur_in(text):
        return None
    match = regex(
        rf"(?<![\w.]){NUMBER}(?:(?: release| version)? of |版本?的?|的)(?:py)?(?:{'|'.join(names)})"
        rf"(?:paddle)?\b"
    ).search(text)
    return version_in(match) if match else None


def stated_version(text: str, names: Sequence[str], commits: bool = False) -> str | None:
    """The surest statement; of equals, the first."""
    found = [
        (certainty, match)
        for name in names
        for start, match in islice(_statements(text, name), MAX_STATEMENTS)
        if (certainty := _certainty(start, match)) is not None and (commits or not match["commit"])
    ]
    if not found:
        return None
    _, best = max(found, key=lambda it: it[0])
    return version_in(DESCRIBED.match(text, best.end()) or best)
