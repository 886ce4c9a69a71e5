"""Whether the reporter's sentences point to a bug, or say that there are no more logs. Doubt means no."""

from bot.extract.patterns import regex
from bot.patterns import PatternSet

# All patterns read lower-case text.
SENTENCE_END = regex(r"[。！!\n]|(?<=[？?])|\.(?= |$)")
MAX_PROSE = 20_000

EXAMPLE = PatternSet(
    [
        r"官方|官网|自带|示例|样例|教程|例子|例程|文档|快速开始|跑example|demo|tutorial|readme|quick ?start"
        r"|official"
        r"|(?:the|your|an|own|stock|bundled|provided|modified|sample|running|run) (?:[\w-]+ )?"
        r"(?:example|sample)"
        r"|original code|examples/|\bdocs\b|documentation"
    ]
)
UNMODIFIED = PatternSet(
    [
        r"(?:没有?|未)(?:做|作|经|进行)?过?(?:任何的?(?:代码上?的?)?(?:修改|改动|更改)"
        r"|(?:修改|改动|更改|改|动)过?(?:任何|一行|源?代码|源码))|未[做作经加](?:修改|改动|更改)"
        r"|(?:代码|源码|配置|什么)[都也均]?(?:没有?|未)做?(?:修改|改|更改|动)|原封不动|一[字行点]都?[未没]改"
        r"|原样(?:运行|跑|执行|复制)|[（(]未(?:修改|改动)"
        r"|[没未]有?改动[，,]|照搬|直接复制(?:粘贴)?(?:运行|执行|过来)",
        r"unmodified \w|(?:example|demo|code|script|notebook)\W+unmodified|verbatim"
        r"|(?:fails|crashes|broken|n[o']t (?:work|run)) out of the box|(?:on|from) a fresh clone|, unchanged"
        r"|(?:example|demo|script|code) unchanged"
        r"|copy[- ]pasted|exactly as (?:is|provided|given|written|shown)"
        r"|(?:example|demo|code|script|notebook|\.py|fails|crashes)s?,? as[- ]is\b"
        r"|without (?:any )?(?:modifications?|changes?|edits?)\b"
        r"|without (?:modifying|changing) (?:any|it|the code)"
        r"|(?:did ?n[o']t|have ?n[o']t) (?:change|modif|touch|edit)\w* "
        r"(?:any|it\b|the (?:original )?(?:code|example|script|demo))"
        r"|\bno (?:changes|modifications|edits)|(?:changed|modified) nothing",
    ]
)
OFFICIAL = (
    r"(?:官方|官网|自带|文档|readme)(?:提供|给出?|[中里上])?的?[\w -]*(?:代码)?(?:示例|样例|例子|例程|demo)"
    r"(?:代码|程序)?"
)
OFFICIAL_FAILS = PatternSet(
    [
        rf"{OFFICIAL}(?:运行|执行|训练|预测|的时候|直接|[时就也都会，, ])*"
        r"(?:报错|出错|失败|崩溃|跑不通|跑不起来|无法运行|不能运行|段错误)",
        r"(?:按照?|根据)[^。\n]*(?:文档|readme|教程)[中里上的]*"
        r"(?:跑|运行|执行)(?:示例|样例|demo)(?:代码)?[时就，, ]*报错",
        r"(?:数据|代码)[都也]?是官方的[^。\n]*(?:数据|代码)也是[^。\n]*(?:报错|错误)",
        r"(?:official|stock|bundled|readme|your own) (?:[\w-]+ )?(?:[\w-]+ )?(?:example|demo|tutorial|sample)"
        r"(?: script| code| notebook)? (?:also )?"
        r"(?:fails|crashes|segfaults|is broken|does ?n[o']t (?:work|run))",
        r"(?:example|demo|snippet) (?:code )?(?:from|in) the (?:readme|docs|documentation) "
        r"(?:fails|crashes|segfaults|is broken|does ?n[o']t (?:work|run))",
    ]
)
# The reporter ran something of their own, or it is only that which fails.
MODIFIED = PatternSet(
    [
        r"自己的?(?:数据|模型|图片|训练|写)|自定义|[只仅](?:是|有)?(?:修改|更?改|更?换|把|将)|修?改了"
        r"|改[成为]|换成|除了"
        r"|其[他它余]|(?:参考|参照|根据|基于|仿照)官|\bmy (?:own|data)|\bcustom\b|only (?:chang|modif)"
        r"|except\b"
        r"|apart from|other than|\bi (?:changed|modified|adapted) [^n]",
        r"(?:works|runs|ran|worked) (?:fine|well|ok)\b",
    ]
)
FAILED = PatternSet(
    [r"报错|出错|错误|失败|崩|不通|无法|卡[住死]|fail|crash|error|segfault|hang|broken|traceback"]
)
CRASH = r"(?:crash|segfault|sigsegv|sigabrt|seg fault|segmentation fault|abort|core.?dump)"
RAISE = (
    r"(?:(?:error|exception) should be (?:raised|thrown)"
    r"|(?:should|ought to|expect\w*) (?:\w+ )?(?:rais|throw|report|give|return|be rejected|an? )[^.\n]*"
    r"(?:error|exception))"
)
ERROR_WAS_DUE = PatternSet(
    [
        rf"(?:error|exception|raise|throw)[^.\n]* (?:instead of|rather than) (?:a |an |just )?{CRASH}",
        rf"(?:should|expect\w*) (?:to )?(?:not|never) {CRASH}|shouldn't {CRASH}|\bexpect\w* no crash",
        rf"{CRASH}[^.\n]* (?:instead of|rather than) "
        rf"(?:rais|throw|return|report|an? (?:\w+ )?\w*(?:error|exception))",
        rf"{CRASH}[^\n]*{RAISE}|{RAISE}[^\n]*\b(?:not|but|instead)\b[^.\n]*{CRASH}",
        r"(?:而不是|而非|不应该?)(?:直接)?(?:崩溃|段错误|core|crash)"
        r"|(?:崩溃|段错误|core)[^。\n]*(?:而不是|应该|应当|期望|理应)(?:给出|抛出?|报)"
        r"|(?:没有?|未|期望|应该|应当)(?:抛出?异常|给出报错|报错)，?(?:而是|实际|但|结果)[^。\n]*"
        r"(?:崩溃|段错误|core)",
    ]
)

NO_MORE_LOGS = PatternSet(
    [
        r"\bno (?:more|other|further|additional) (?:error )?"
        r"(?:logs?|output|messages?|errors?|traceback|information)\b",
        r"(?:do ?n[o']t|do not|did ?n[o']t) (?:have|keep|save|get) (?:any |the )?"
        r"(?:more |other |further |additional )?(?:logs?|output|traceback)",
        r"(?:that|this)(?:'s| is) (?:all|the (?:whole|entire|full|complete|only)) (?:of )?(?:the )?"
        r"(?:logs?|output|i (?:have|got|get)|there is|it prints)|\bi have no logs?"
        r"|nothing else (?:is|was) (?:printed|logged)",
        r"(?:没有?|无)(?:更多|其[他它]|别的|多余|额外)的?(?:任何)?(?:日志|log|报错|输出|错误|信息)"
        r"|(?:日志|log|报错|输出)(?:信息)?(?:就|只有)(?:这些|这么多)"
        r"|(?:只有|就)这些(?:日志|log|报错|输出|了)|日志(?:已经)?(?:没了|没有了|丢了)|全部的?日志了",
        r"^no logs?\b|there(?:'s| is| was| are) no (?:log|output)|no longer have the (?:log|output)"
        r"|logs? (?:is|are) gone|(?:can't|cannot) (?:provide|get|share) (?:any |the )?(?:more )?logs?",
        r"prints nothing else|nothing else in the (?:log|output)|that's everything",
        r"(?:没有?|无)(?:任何)?日志(?:$|[，。了])|这就是(?:全部|所有|完整)的?(?:日志|报错|输出)"
        r"|日志(?:没有?保存|找不到|就是(?:上面)?这些)",
    ]
)
NO_ERROR_SHOWN = PatternSet(
    [
        r"there(?:'s| is| was) no (?:error message|traceback)"
        r"|\bno (?:error|traceback)\w* (?:\w+ )?(?:is |was )?(?:printed|shown|logged)",
        r"(?:没有?|无)(?:任何)?(?:报错信息|错误信息|报错，?就?直接)",
    ]
)
WAITS = PatternSet([r"\bhang|stuck|freez|卡[在住死]"])


def _is_about_example(prose: str) -> bool:
    """The words that say that nothing was changed must be near those that name the example."""
    if not UNMODIFIED.occur_in(prose):
        return False
    lines = prose.split("\n")
    return any(
        EXAMPLE.occur_in("\n".join((lines[0], *lines[max(at - 2, 0) : at + 2])))
        for at in UNMODIFIED.places_in(lines)
    )


def is_likely_bug(prose: str, has_failed: bool) -> bool:
    if ERROR_WAS_DUE.occur_in(prose):
        return True
    unmodified = _is_about_example(prose) and (has_failed or FAILED.occur_in(prose))
    return (unmodified or OFFICIAL_FAILS.occur_in(prose)) and not MODIFIED.occur_in(prose)


def has_no_more_logs(prose: str) -> bool:
    """A hang shows no error either, but its other processes have logs worth asking for."""
    return NO_MORE_LOGS.occur_in(prose) or (NO_ERROR_SHOWN.occur_in(prose) and not WAITS.occur_in(prose))
