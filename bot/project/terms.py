"""The words that say what a text is about."""

import re

from bot.related.terms import terms_of, without_filler

# Every report and every FAQ has these, however few pages a project has to show it.
_EMPTY = frozenset(
    terms_of(
        "error errors bug issue problem question fix fixed fixes get got getting gets use using used why "
        "where which should could would will about after while during into its it's your our their am "
        "been being were did doing some other also just only still than then them they way possible try "
        "trying want need help happen happens occur occurs see say says exception cause caused causing "
        "resolve resolved solve make now via don doesn isn won didn not no cannot unable fail fails "
        "failed failure work works working "
    )
)
_EMPTY_CHINESE = re.compile(
    "为什么|怎么[办样]?|如何|什么|是否|能否|可以|问题|报错|错误|出现|提示|遇到|解决|进行|使用|时候|关于|有没有"
    "|一个|一下|应该|这个|修复|原因|[时是在和与或后我]"
)
_HAN = re.compile("[\u4e00-\u9fff]")


def terms(text: str) -> set[str]:
    return {it for it in terms_of(_EMPTY_CHINESE.sub(" ", without_filler(text))) if len(it) > 1} - _EMPTY


def worth(term: str) -> float:
    """Pairs of Chinese characters overlap, so that a word gives about two."""
    return 1 if term.isascii() else 0.6


def is_chinese(text: str) -> bool:
    return len(_HAN.findall(text)) > 3
