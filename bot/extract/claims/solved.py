"""Whether the reporter gives a fix that worked. All text here is in lower case."""

from bot.extract.claims.signals import MAX_PROSE, SENTENCE_END
from bot.extract.patterns import regex
from bot.patterns import PatternSet

START = r"^[ *#>【（(\[-]*(?:(?:update|edit|更新)[:： *]+)?"
TROUBLE = r"(?:problem|issue|error|crash|hang|nan|oom|segfault|bug)"
IT = rf"(?:it|this|that|(?:the|my|this) (?:\w+ )?{TROUBLE})"
CHANGE = r"(?:set|chang|disabl|remov|switch|replac|reduc|lower|downgrad|upgrad|reinstall|comment|add)\w*"

# These patterns are valid in both `re` and RE2. The first say that the failure has gone.
CURED = (
    r"就(?:好|可以|正常|行|ok|没问题|不再?报错|成功|能跑|能用)了|恢复正常"
    r"|(?:问题|报错|错误)(?:就|得以|得到)?(?:解决|消失|没了)"
    rf"|\b(?:fixe[sd]|solve[sd]|resolve[sd]|works around|avoids) {IT}\b"
    r"|did the trick|ma(?:de|kes) it work|worked for me"
    rf"|(?:{TROUBLE}|\bit) (?:\w+ )?(?:go|goes|went) away"
    rf"|{TROUBLE} (?:disappear|is gone|no longer (?:occurs|happens|appears))"
)
FIXES = (
    CURED,
    # Said outright
    r"已经?(?:自行|自己)?(?:解决|搞定)|解决了|搞定了|绕过了|可以绕过|找到原因了|(?:即可|就能|可)解决",
    rf"{START}(?:已经|现在)?(?:可以|好|ok)了(?:$|[，,])",
    r"\b(?:i|we)(?:'ve| have| was able to| managed to)? (?:finally |just |already |actually )?"
    rf"(?:(?:solved?|fix(?:ed)?|resolved?|work(?:ed)? around) {IT}\b|figured (?:it|this) out"
    r"|got it (?:working|to work)|found (?:a|the) (?:fix|workaround|solution))",
    r"(?:(?:problem|issue|error|this|it) (?:is |was |has been |got )|problem )(?:now )?"
    r"(?:solved|fixed|resolved)(?: by| after| with| when| now|,|[ *)]*$)",
    rf"\b(?:and|but) (?:finally |eventually )?(?:solved|fixed|resolved) {IT} (?:by|with)\b",
    r"\b(?:which|that) (?:i|we) (?:solved|fixed|resolved) by\b",
    rf"{START}(?:solved|resolved|fixed)(?:[ .*]*$|[\]:,]| it| by)",
    rf"(?:it |everything |{START})(?:works|is working) now|now it works|\bthat worked(?:$|,)",
    r"never ?mind,? (?:i found|it was|my)|it was my (?:own )?(?:mistake|fault)",
    # A change, and success after it
    r"后，?(?:就|即可|可以|能|训练|运行|一切){1,3}(?:正常|成功|跑通)|后(?:正常|好|可以|跑通)了|后就?不再报错",
    r"(?:重装|重启|升级|降级)后?解决|就没有(?:这个|此)?(?:问题|报错)了",
    rf"\b{CHANGE} [^;]+ and (?:now )?it (?:worked|works|runs)(?: fine| now)?$",
    rf"\bafter {CHANGE} [^;]+ (?:runs|ran|works|worked) (?:normally|fine|correctly)",
    r"\bafter [^,.]+,? (?:it|everything) work(?:s|ed)(?:$|,| fine| now| again)",
    rf"\bit (?:work(?:s|ed)(?: fine)?|runs fine) (?:after\b|once\b|(?:if i|when i|when) {CHANGE})",
    # A heading over the fix
    rf"{START}(?:我的|目前|最终)?(?:解决(?:方法|办法|方案)|临时(?:解决)?(?:方案|办法))(?:是|如下|[:：] ?\S)",
    rf"{START}(?:temporary )?(?:workaround|solution):|as a (?:temporary )?workaround,? (?:i|we)\b",
    r"\b(?:workaround (?:is|was)|(?:fix|solution) was|my (?:\w+ )?(?:fix|solution) is) to\b",
    r"workaround that works|\band found (?:a|the) (?:fix|workaround|solution)",
)
ANY_FIX = PatternSet(FIXES)
FIX = regex("|".join(FIXES))

# Before the fix in its sentence, these make it a question, a guess, a wish, hearsay or a denial.
DOUBT = PatternSet(
    [
        r"[?？]|吗|么|呢|吧|是否|如何|怎样|请问|能否|是不是|难道",
        r"可能|也许|或许|应该|估计|猜|感觉|怀疑|觉得|以为|本来|或可?$",
        r"希望|如果|假如|要是|无论|能[从有]|[只需想]要|只[用需]|建议|等",
        r"据说|有人|网上|他们|你们|说",
        r"[没未不无](?:有|能|法|可以)?$|尚未|不了|各种|第一个|又|错$|\|",
        r"\b(?:maybe|perhaps|might|may|could|would|should|will|probably|possible|guess|suspect|believe|think"
        r"|seems?|wonder|hope\w*|if|how|whether|please)\b",
        r"\b(?:someone|anyone|he|she|they|supposed\w*|said|says|read|heard|states|suggest\w*|similar|pr"
        r"|pull request)\b",
        r"\b(?:not|_?none?|nothing|neither|never|no|partial\w*|before this)\b|n't\b",
    ]
)
# Words of doubt that are none in these phrases.
PLAIN_FACT = regex(r"\bif i\b|for anyone|never ?mind|\bno (?:more|longer)|(?:not sure|n[o']t know) why")
# Directly after the fix, these do the same.
RETRACTION = regex(
    r" *(?:please|check|unknown|none)\b|的|了?没|方[案法]|办法|[^,，;；]{0,80}?(?:[?？吗么呢吧]|不了|\|)"
)
STILL_FAILS = PatternSet(
    [
        r"(?:但|不过|然而|可是)[^。]*(?:错|失败|不|无法|没|问题|异常)|[，,]\S*报|后\S*报错"
        r"|[时会](?:会|发生)?(?:报错|错误)",
        r"又|仍|还是|依然|依旧|新的?(?:问题|错误)|另一?个|如何|怎么|求助|请求",
        r"\b(?:but|however)\b.*(?:error|fail|crash|problem|issue|not\b|n't)",
        r"\b(?:still|another|new (?:error|problem|issue)|then i|now i|comes? back)\b",
    ]
)


def is_self_solved(prose: str) -> bool:
    """The last fix named is stated as a fact, with no word afterwards of a failure that remains."""
    sentences = SENTENCE_END.split(prose[-MAX_PROSE:])
    at = max(ANY_FIX.places_in(sentences), default=None)
    if at is None or not (fix := FIX.search(sentences[at])):
        return False
    before, after = fix.string[: fix.start()], fix.string[fix.end() :]
    if DOUBT.occur_in(PLAIN_FACT.sub("", before)) or RETRACTION.match(after):
        return False
    return not STILL_FAILS.occur_in(" ".join((after, *sentences[at + 1 :])))
