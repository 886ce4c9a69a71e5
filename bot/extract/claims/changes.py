"""Whether the reporter ran the project as it comes, or with data, code or settings of their own."""

from bot.domain.evidence import Error
from bot.extract.claims.signals import UNMODIFIED
from bot.extract.environment.project import Project
from bot.extract.errors.owners import is_stock
from bot.extract.patterns import regex
from bot.patterns import PatternSet

# All patterns read lower-case text.
THING = r"(?:data|model|config|code|script|network|layer|loss|class|image|weight|checkpoint|label|op)"
CHANGE = PatternSet(
    [
        r"\b(?:my|our) own\b|\b(?:my|our) (?:data ?set|training (?:data|set))",
        rf"\bcustom(?:i[sz]ed)? (?:\w+ )?{THING}",
        r"\b(?:i|we)(?: have|'ve)? (?:only |just |also |then )?"
        r"(?:changed|modified|edited|adapted|replaced|rewrote|wrote|implemented|customi[sz]ed|fine-?tuned)\b",
        rf"\b(?:after|by) (?:changing|modifying|editing|replacing) (?:\w+ ){{0,2}}{THING}"
        r"|\b(?:my|our) (?:fine-?tuned|trained|modified)",
        r"自己的|自己(?:训练|写|制作|标注|定义|实现|做|准备|搭|构建|生成|录|微调)|自定义|自制|自建|私有数据|我的数据",
        r"(?:修改|更改|改动|改写|替换|改)了|[改换][成为]|魔改|微调[后好过]的",
    ]
)
# A form's question, a denial and a change of version are no change to what ran.
NO_CHANGE = regex(
    r"have i written custom code[^\n]*|\b(?:no|not|without|never)(?: \w{1,12}){0,2} (?:custom|my own)"
    r"|(?:没有?|未|不是)(?:使用|用)?(?:自定义|自己的)|自己的(?:电脑|机器|服务器|环境)"
    r"|(?:[改换][成为]|改了|(?:i|we) changed)[^\n，。,]{0,16}?(?:版本|version|\d\.\d\.\d|cuda|python)"
)
FOLLOWED = PatternSet(
    [
        r"(?:官方|官网|自带|文档|教程|readme)[^。，\n]{0,12}(?:示例|样例|例子|例程|demo|代码|脚本|命令)|快速开始",
        r"(?:按照?|根据|跟着|照着)[^。，\n]{0,20}(?:文档|教程|readme|官[方网]|示例)"
        r"|(?:运行|跑|执行)[^。，\n]{0,20}(?:示例|样例|例程|demo|example)",
        r"\b(?:official|stock|bundled|provided|your) (?:\S+ ){0,2}"
        r"(?:example|demo|tutorial|sample|notebook|colab)",
        r"\b(?:r[au]n(?:ning)?|tr(?:y|ied|ying)|execut\w+) (?:the |an? )?(?:\S+ ){0,2}"
        r"(?:examples?|demo|tutorial|quick ?start)\b",
        r"\b(?:follow\w*|going through|according to) (?:\S+ ){0,5}"
        r"(?:readme|tutorial|instructions?|guide|docs|documentation|example|quick ?start)",
        r"(?:example|code|command|snippet)s? (?:\w+ )?(?:from|in) (?:the|your) (?:readme|doc|tutorial)",
    ]
)
PROGRAM = regex(r"(?:^| )-m +(\w+)|([^\s\"']{1,300}\.(?:py|sh))\b|^(?:[A-Z_]+=\S+ )*+(?!python)([a-z]\w+) ")


def speaks_of_changes(said: str) -> bool:
    return CHANGE.occur_in(said) and CHANGE.occur_in(NO_CHANGE.sub(" ", said))


def starts_from_stock(said: str, command: str | None, error: Error | None, project: Project) -> bool:
    """By the reporter's word, else by the script at the top of the stack, else by the command."""
    if FOLLOWED.occur_in(said) or (UNMODIFIED.occur_in(said) and not project.is_framework):
        return True
    frames = [it for it in error.stack if it.owner != "library"] if error else []
    if any(it.owner == "reporter" for it in frames):
        return False
    # A stack that starts inside a package may have been cut short, or be a worker's.
    scripts = [it for it in frames if it.function == "<module>"]
    if scripts and scripts[0].owner == "project":
        return True
    return any(
        is_stock(script, project) if script else project.ships(module or tool)
        for module, script, tool in PROGRAM.findall(command or "")[:3]
    )
