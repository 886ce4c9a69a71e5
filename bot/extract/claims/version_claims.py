"""What one sentence says of each version in it: that it works, or that it fails. Text is in lower case."""

import re
from collections.abc import Iterator, Sequence

from bot.extract.claims.solved import CURED
from bot.extract.patterns import regex

CLAUSE_END = regex(
    r"[，,；;]|(?=\b(?:but|while|whereas|however|(?:al)?though|so|until)\b"
    r"|\band (?:it |now )?(?:fail|crash|bre|bro|stop|work)"
    r"|但|而)"
)
VERSION = regex(
    r"(?<![\d./\"])\d{1,2}\.\d{1,3}(?:\.\d{1,3}){0,2}(?:[-.]?(?:rc|b|post)\d{1,3})?"
    r"(?![\d%/]|\+(?![a-z])|\.\d|-[a-z]|e-| ?(?:[gmkb]b?|m?s|x)\b|[倍秒万])"
    r"|\b(?:develop|nightly|master)\b(?!/)"
)
# The thing that a number belongs to is the last word before it, other than those that only link the two.
LINKS = regex(
    r"(?:(?<![a-z])(?:version|release|branch|back|down|to|from|of|the|is|was|[gc]pu|[vr])(?![a-z])|版本号?"
    r"|[升降]级?|更新|回退|使?用|安装|[也的是为从到至成换改设置调]|[ :：=_`*(（>-])++$"
)
LAST_WORD = regex(r"(?:[a-z][a-z\d]*|[率值度]|驱动)$")
OURS = regex(
    r"\w*paddle\w*|fluid|(?:py)?torch|tf|tensorflow|keras|transformers|vllm|sglang|ultralytics"
    r"|in|on|with|under|since|till|until|using|use|for|by|and|or|but|while|whereas|only|than|before|after|not"
    r"|(?:al)?though|however|yet|then|also|so|as|because|here|run\w*|ran|used|have|had|am"
    r"|first|last|that|when|now|it|is|was|good|bad|latest|previous|old(?:er)?|new(?:er)?|regression|fine|ok"
    r"|broken"
    r"|(?:upgrad|updat|downgrad|roll|revert|switch|mov|go|went|instal|tri|try|pin|work|fail|crash|bump)\w*"
)

UNSURE = (
    r"是否|能否|能不能|是不是|可能|应该|如果|才能|(?:可以|能|正常)[^，,]{0,8}吗",
    r"\b(?:should|would|might|may|will|could|whether|not sure|maybe|supposed|do(?:es)? it"
    r"|(?:does|did|if) (?:it|this) work\w*|(?<!used )(?<!stopped )to (?:work|fix|avoid))\b.*",
)
WORKS = (
    CURED,
    r"(?<!不)(?<!不能)(?<!无法)正常|是(?:好|对|ok|可以|正确)的|好好的|(?:运行|训练|导出|执行|编译|推理)成功",
    r"(?<![不没])(?:可以|能够?)(?:正确|成功)?(?:运行|跑|用|使用|训练|收敛|导出|编译|的)",
    r"(?<=[\d上下是本 ])可以(?=[，,]|$)",
    r"没有?(?:出现|遇到)?(?:任何|这个|此|这种|该|这样的)?(?:问题|报错|错误)|没事|不会?报错|不存在(?=[，,]|$)",
    r"\bwork(?:s|ed|ing)\b|used to work|\bit runs\b"
    r"|\b(?:runs|ran|trains|trained) (?=(?:on|in|with|under) [a-z ]{0,20}v?\d)"
    r"|\bpass(?:es|ed)\b|\bok\b|last good|avoids",
    r"\b(?:is|was|runs?|ran|running) (?:fine|ok|correct|well)\b(?![- ]tun)|successfully|correctly"
    r"|right (?:answer|result|output)",
    r"\b(?:no|without(?: any)?|not have th\w\w?|n't have th\w\w?) (?:such )?(?:problem|issue|error|crash)s?"
    r"|n[o']t (?:happen|occur|crash|fail)\w*|never (?:saw|had)"
    r"|n[o']t (?:get|see) (?:the|this|that) (?:same )?(?:error|problem|issue|crash)",
)
FAILS = (
    r"(?:不能|无法|不可以|没法|不)(?:正常|正确|成功)|不能|无法|不可以|没法|不[行通对了]|不起来",
    r"报[错这以如了]|出错|错误|异常|失败|崩|挂了|卡[住死]|变慢|[有出]问题|有这个|开始出现",
    r"(?:not|n't|never|no longer|stop(?:s|ped)) (?:work|help|fix|run|solve)\w*|no longer",
    r"\b(?:fail|crash|hang|break|broke|throw|raise|slower|segfault|exception|happen|reproduc)\w*"
    r"|\b(?:\w*errors?|bug|nan|oom|seen|appears)\b",
)
OPPOSITE = (r"\bbut not\b|(?:does(?: not|n't)|不会|没有)[，,]?$",)  # of what was said of the version before
# The earliest match takes its words with it, so the "work" of "should work" is not read again.
OUTCOME = regex(
    "|".join(
        f"(?P<{name}>{'|'.join(patterns)})"
        for name, patterns in {"unsure": UNSURE, "works": WORKS, "fails": FAILS, "opposite": OPPOSITE}.items()
    )
)


def our_versions(sentence: str, names: Sequence[str]) -> list[re.Match[str]]:
    """A number with no name of its own is of the same thing as the number before it."""
    found, is_ours = [], True
    for version in VERSION.finditer(sentence):
        lead = sentence[max(version.start() - 40, 0) : version.start()]
        if subject := LAST_WORD.search(LINKS.sub("", lead)):
            is_named = subject[0] in names or bool(OURS.fullmatch(subject[0]))
            is_ours = is_named and (is_ours or subject[0] in names)
        if is_ours:
            found.append(version)
    return found


def outcomes_of(sentence: str, versions: list[re.Match[str]]) -> Iterator[tuple[str, str | None]]:
    """Each version, with what its clause says of it, or else the clause after, or else the one before."""
    starts = [0, *(it.end() for it in CLAUSE_END.finditer(sentence))]
    clauses = list(zip(starts, [*starts[1:], len(sentence)], strict=True))
    named = [[it for it in versions if start <= it.start() < end] for start, end in clauses]
    said = [list(OUTCOME.finditer(sentence, start, end)) for start, end in clauses]
    previous = None
    for at, its_versions in enumerate(named):
        beside = (other for other in (at + 1, at - 1) if 0 <= other < len(named) and not named[other])
        words = said[at] or next((said[other] for other in beside if said[other]), [])
        for version in its_versions:
            outcome = _nearest(
                words, version, leads=bool(words) and words[0].start() < its_versions[0].start()
            )
            if outcome == "opposite":
                outcome = {"works": "fails", "fails": "works"}.get(previous or "")
            yield version[0], outcome
            previous = outcome


def _nearest(words: list[re.Match[str]], version: re.Match[str], leads: bool) -> str | None:
    """In "works in A fails in B" the words lead their versions; in "A works B fails" they follow."""
    before = [it for it in words if it.start() < version.start()]
    after = [it for it in words if it.start() >= version.start()]
    nearest = before[-1:] + after if leads else after + before[-1:]
    return nearest[0].lastgroup if nearest else None
