"""What the reporter says of the failure: that there is one, whether it printed an error, and why."""

from bot.domain.evidence import Account
from bot.patterns import PatternSet

# All patterns read lower-case text that starts with the title.
FAILURE = PatternSet([r"报.{0,2}错|出错|错误|失败|异常|崩|error|exception|fail|crash|traceback"])
AN_ERROR = PatternSet([r"报错|错误(信息|提示|如下)|\b(an|this|following) error\b"])
NO_ERROR = PatternSet(
    [
        r"(没有?|不会?|无|未)(任何|明显|提示|出现)?的?(报错|错误)",
        r"(\bno|without|\b(not|never) \w+|n't \w+) (an? |any )?(\w+ )?error",
    ]
)
EXPLANATION = PatternSet(
    [
        # The reporter has traced the fault,
        r"root cause|the (reason|cause|problem|bug|issue) is (that|because|in|line)",
        r"(this|it) (is|happens|occurs) because|(reason|cause) ((seems|appears) to be|.{0,40}(is|was) found)",
        r"(problem|issue|bug|(seems|appears) to be) (is |was )?(caused by|due to)|\A.*(fail|error)\w* due to",
        r"(traced|tracked|narrowed) (it|this) (down|to)|looking (at|into) (some of )?the (source|code)",
        r"\b(we|i) found (out )?that .{0,80}(triggers|because|was removed)",
        r"问题的?(原因|根源)(是|在)|原因(在于|是[^什啥])|主要是由于|定位到(是|问题)",
        r"经过?(排查|(测试|调试|分析|定位|比对|对比)后?[，,]?发现)",
        r"(跟踪|跟进|排查|调试|看).{0,4}(源码|代码).{0,4}发现",
        r"原因分析|分析原因|after (some )?(debugging|digging|investigat)|\b(i|we) (have )?located? the",
        r"(commit|pr) +(that )?(caused|broke|introduced)",
        r"missing .{0,40}as an? (\w+ )?(dependency|requirement)",
        r"(error|failure|crash|this) (is|was) (caused by|due to)|the culprit (is|was)",
        r"\bturn(s|ed) out (that|to be)",
        r"(fails?|breaks?|crashes|error (occurs|happens)) because|(was|been) (removed|renamed) (in|from|to) ",
        # or offers a fix,
        r"(is|was|can be|could be) (easily )?(solved|resolved|fixed) by (chang|replac|edit|add|modify|remov)",
        r"(proposed|suggested|possible) (fix|solution)|\bproposal\b|the correct (approach|way|code) is",
        r"(submit|open|send|create|make) a (pr|pull)|\bi think.{0,40}\bwe should|should also support",
        r"(could|would|will) fix (it|this|the (problem|issue))|(solved?|fix(ed)?) (it )?myself",
        r"应该?改[为成]|建议(修改|改[为成])|修补方法|修[改复](意见|建议)",
        # or the title asks for a change, and an error is only its illustration.
        r"\A(\[[^]]*\]:? ?)?(add|allow|improve|optimize|replace|support|suggestions?|need an?|better)\b",
        r"\A.{0,12}\b(wrong|incorrect|misleading|confusing|unclear) (\w+ )?(url|link|error message|warning)",
        r"(was|is|got) (introduced|broken) (by|in)\b",
        r"\A\W{0,3}(faq|more descriptive)\b|\A.*\buse \S+ instead of",
        r"\A.*((documentation|docs?) (is |are )?(wrong|incorrect|outdated)|in (the )?(docs|documentation)$)",
    ],
    intricate=True,
)


def read_account(said: str) -> Account:
    return Account(
        tells_of_failure=FAILURE.occur_in(said),
        tells_of_error=AN_ERROR.occur_in(said),
        denies_error=NO_ERROR.occur_in(said),
        explains=EXPLANATION.occur_in(said),
    )
