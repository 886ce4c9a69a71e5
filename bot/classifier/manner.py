"""How a report is put, whatever it is about: as a proposal, a question, a complaint, or hardly at all.

"Focal loss can improve mAP" and "mAP is low" share their subject, and only the manner tells them apart.
"""

import re
from itertools import combinations

from bot.domain.evidence import Evidence

_PHRASES = {
    "proposes": "can improve, could improve, will improve, would improve, can boost, would be, be nice, "
    "be great, be useful, be helpful, we should, we could, we can, should we, you should, you could, "
    "suggest, suggestion, propose, proposal, consider, idea, enhancement, feature request, rfc, "
    "how about, what about, why not, please add, add support, support for, any plan, any plans, plan to, "
    "allow, improves, 建议, 希望, 可以, 能否, 考虑, 计划, 提升, 增加, 新增, 添加, 期待",
    "asks": "how to, how do, how can, how should, how many, how much, is there, are there, is it, can we, "
    "can you, could you, do you, did you, what is, what does, what are, where is, where can, possible to, "
    "question, wondering, difference between, 如何, 怎么, 怎样, 是否, 有没, 哪里, 区别, 多少, 意思, 支持",
    "puzzled": "why, strange, weird, unexpected, normal, reason, going on, am doing, 为什, 为啥, 为何, "
    "原因, 回事, 正常, 奇怪",
    "tried": "tried, ran, trained, followed, tested, got, getting, found, noticed, when, after, 发现, "
    "按照, 出现, 之后, 尝试, 运行",
    "contrast": "but, however, although, still, instead, whereas, even, 但, 却, 还是, 仍, 反而",
    "denies": "not, no, cannot, doesn, didn, isn, won, unable, nothing, never, 不, 没, 无法",
    "poor": "low, lower, poor, bad, worse, drop, drops, dropped, zero, empty, blank, black, always, too, "
    "only, 很低, 很差, 下降, 变差, 太, 一直, 总是, 都是, 全是, 只有, 为空",
    "differs": "different, differs, differ, inconsistent, mismatch, wrong, incorrect, expected, 一致, "
    "一样, 不同, 差异, 差距, 相差, 不对",
    "output": "result, results, output, outputs, prediction, predictions, accuracy, map, loss, score, "
    "结果, 输出, 精度, 效果, 准确, 识别",
    "fails": "error, errors, fail, fails, failed, crash, crashes, bug, broken, not work, not working, "
    "doesn work, 报错, 出错, 错误, 失败, 异常, 崩溃",
    "pleads": "help, solve, fix, anyone, urgent, 解决, 求助, 帮忙, 么办",
}
# As terms, Chinese characters have a space between them.
_MANNERS = {
    it if it.isascii() else " ".join(it): manner
    for manner, phrases in _PHRASES.items()
    for it in phrases.split(", ")
}
_FILLER = re.compile(
    r"\b(?:a|an|the|i|me|my|it|is|this|some|something|have|has|got|there|with|not|does|doesn|t|no|need|please|pls"
    r"|help|urgent|bugs?|errors?|issues?|problems?|wrong|broken|fails?|failed|works?|working|response|title|see)\b"
    r"|求助|帮忙|报错|出错|错误|失败|问题|如题|[请有个了啊急]"
)
MAX_FILLER = 80  # characters


def manner(evidence: Evidence, title: list[str], prose: list[str]) -> list[str]:
    """From the words and pairs of words of the title and the prose. An error speaks for itself."""
    if evidence.error:
        return []
    if _says_nothing(evidence):
        return ["says nothing"]
    heading, told = _manners(title), _manners(prose)
    both = sorted({*heading, *told})
    size = f"title={min(len(title).bit_length(), 4)} prose={min(len(prose).bit_length(), 8) // 2}"
    return [
        size,
        f"{size} log={bool(evidence.log)} image={evidence.has_image}",
        f"title {heading} image={evidence.has_image}",
        f"explains={evidence.account.explains} tells of error={evidence.account.tells_of_error}",
        *(f"opens with {word}" for word in title[:1]),
        *(f"title {it}" for it in heading),
        *both,
        *map(" and ".join, combinations(both, 2)),
    ]


def _says_nothing(evidence: Evidence) -> bool:
    if len(evidence.title) + len(evidence.prose) + len(evidence.log) > MAX_FILLER:
        return False
    said = f"{evidence.title} {evidence.prose} {evidence.log}".lower()
    return not any(map(str.isalpha, _FILLER.sub("", said)))


def _manners(terms: list[str]) -> list[str]:
    return sorted({_MANNERS[term] for term in _MANNERS.keys() & terms})
