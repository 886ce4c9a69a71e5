"""Versions that come with no name: `Version: 2.6.1`, or an answer to the bot. All text is in lower case."""

from bot.extract.environment.versions import BRANCH, NUMBER, version_in
from bot.extract.patterns import regex

UNNAMED = regex(
    rf"(?m)(?:(?:^|[,，。;；(（]|框架|framework|我的|your|my|用的是?|\b(?:in|on|with|using))[ \t*-]{{0,4}}"
    rf"(?:版本号?|version)[ 是为:：]{{0,4}}|\b(?:using|use|latest) (?=[rv]?\d))[rv]?{NUMBER}"
    rf"|(?:用|最新|在)的?(?P<branch>develop)(?:分支|版本)"
)
BARE = regex(rf"(?<![\w./=-])v?(?:{NUMBER}|{BRANCH})")
# In a reply, a number belongs to the word before it, unless that word only links it to the sentence.
SUBJECT = regex(r"([a-z]{2,30}|学习率|精度|准确率|损失)(?: version)?(?: is)?(?:[ :：=]|版本|[的是为]){0,5}$")
LINKING_WORDS = regex(
    r"output|prints|says|shows|just|ver|framework|is|was|on|at|am|us(?:e|ing)|with|have|running|its?|mine|my"
    r"|to|the|and|version|sorry|installed|got"
)
SPEAKS_OF_VERSION = regex(r"version|版本|using|\bon\b|running|用的|装的|installed|prints|output|输出")
FRACTION = regex(r"0\.[3-9]\d+")
UNIT = regex(r" ?(?:s|ms|sec\w*|min\w*|hours?|times|x)\b|秒|分钟|小时|倍")


def unnamed_version(prose: str) -> str | None:
    match = UNNAMED.search(prose)
    return version_in(match) if match else None


def bare_version(reply: str) -> str | None:
    """A version given in answer to a question, which need not say what it is of."""
    if len(reply) >= 40 and not SPEAKS_OF_VERSION.search(reply):
        return None
    for match in BARE.finditer(reply[:300]):
        subject = SUBJECT.search(reply[: match.start()].rpartition("\n")[2])
        after = reply[match.end() : match.end() + 12]
        if match["branch"]:
            is_version = len(reply) <= 12 or after.lstrip().startswith(("branch", "分支", "版"))
        else:
            is_version = not UNIT.match(after) and not FRACTION.fullmatch(match[0])
        if is_version and (not subject or LINKING_WORDS.fullmatch(subject[1])):
            return version_in(match)
    return None
