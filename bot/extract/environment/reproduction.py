"""The command that the reporter ran, and whether there is anything to reproduce the failure from."""

from collections.abc import Sequence

from bot.domain.evidence import Error
from bot.extract.patterns import regex
from bot.extract.text.lines import Kind, Text
from bot.patterns import PatternSet

MAX_COMMAND = 1000

# The patterns are valid in both `re` and RE2.
RUN = (
    r"(?:\b[A-Z][A-Z_]+=[\w,./:]+ )*(?:"
    r"\bpython[\d.]*(?:\.exe)? +(?:-\w+ +)*(?:-m +[a-oq-z]|-m +p[^i]|-c +[\"']|[^\s，。]+\.py\b)"
    r"|\b(?:ba)?sh +(?:-\w +)?[!-~]+\.sh\b"
    r"|\b(?:torchrun|deepspeed|mpirun|fleetrun|paddle2onnx|x2paddle|visualdl|paddleocr|paddlex"
    r"|trtexec) +--?\w"
    r"|\b(?:accelerate launch|vllm serve|paddle train|hub (?:run|serving|install)|spleeter separate"
    r"|docker run|paddleocr \w+ -)"
    r"|\b(?:torchrun|deepspeed|pytest|py|uv run) +[\w./-]+\.py\b|\bjava -jar |\b(?:npm|yarn) run \w"
    r"|\byolo (?:task=|mode=|train|predict|val|export|detect|segment)|\bpaddlespeech\w* \w+ +--"
    r")|(?:^|[$#] )\./[\w./-]+(?: +[-\w./]|\.sh\b)"
)
SET_UP = (
    r"\b(?:pip[\d.]* install|conda install|bazel (?:build|test|run)|cmake +(?:\.\.|-[A-Z])|make -j"
    r"|docker (?:build|pull))"
)
COMMANDS = (regex(RUN), regex(SET_UP))
ANY_COMMAND = PatternSet((RUN, SET_UP))
# A tool's advice.
NOT_RUN = regex(
    r"(?i)\b(?:please|try|you (?:can|should|may)|consider|to update|by running|usage)\b|error|upgrade pip"
    r"|hint:"
)
VERSION_CHECK = regex(
    r"(?:collect|check|summary)_env|__version__|version\.version|--version|pip\S* (?:show|list)"
    r"|^\s*\$ (?:nvcc|uname|cat|ls|cd) "
)
COMMAND_END = regex(r"[^ -~\t]{1,2}(?![!-~]*[/\\.]\w)|`|\*\*| (?:and|but|then|it|which|to|with|for|I) |[,.] ")
CODE = PatternSet(
    [
        r"^[>`\s]*(?:import \w|from [\w.]+ import |#include|def \w+\(|class \w+[(:])",
        r"\b\w+ ?= ?[\w.:]+\(.*\)|^[>`\s]*\w+(?:(?:\.|->)\w+)+\(.+\)",
        r"^\s*curl ",
    ]
)
STEPS = PatternSet(
    [
        r"^\s*(?:2[.、)）]|(?i:step) ?2) ?(?:"
        r"(?i:run|open|click|install|go|call|start|load|execute|train|set|use"
        r"|clone|download|build|create|export|convert|launch|change|add|send|select)\b|运行|执行|安装|打开|点击"
        r"|修改|使用|启动|下载|编译|导出|转换|训练|调用|按照)",
        r"(?:运行|执行|跑|\b[Rr]un(?:ning)? |\bran )[^。，\n]*\w\.(?:py|sh|ipynb)\b|colab\.research\.google"
        r"|gist\.github",
    ]
)
# Any other program: after a prompt or the word "command", or with a long option.
OTHER_COMMAND = PatternSet(
    [
        r"^\s*\$ [a-z][\w.-]* +\S|(?:(?i:command)(?: is)?|命令|指令)"
        r"(?:是|为|如下)? ?[:：] ?`?[a-z][\w.-]* [ -~]*-\w",
        r"^`?[a-z][\w.-]*(?: [a-z][\w-]*)? +--[a-z][\w-]*[ =]\S|^[a-z][\w-]* [a-z]+ [\w./-]+\.ya?ml$",
    ]
)
# In lower-case sentences: what a maintainer could run from its name alone.
NAMED = PatternSet(
    [
        r"(?:run|ran|us(?:e|ed|ing)|execut|运行|执行|使用|通过|跑|用)[^。\n]{0,40}\w\.(?:py|sh|bat|ipynb)\b",
        r"\A[^\n]*\w\.(?:py|sh|ipynb)\b[^\"]|[\w-]{3}\.ya?ml\b|\b(?:examples?|demos?|applications|configs)/\w",
        r"[a-z\d]_(?:demo|example)\b|[a-z\d] ?的?(?:示例|样例|例程)",
        r"(?:运行|跑|执行)[^。，\n]*\w[^。，\n]*(?:demo|example)",
        r"(?:r[au]n(?:ning)?|tr(?:y|ied|ying)|following) the (?:\S+ ){1,3}(?:example|demo|tutorial|notebook)",
        r"(?:^|[\s`\"令])(?:\./[\w./-]+ +\S|--[a-z]+[-_][a-z_-]+[ =][\w./])",
        # A model, with its size or variant
        r"\b(?:yolo ?v?\d+[nsmlx]|pp-?(?:yolo|ocr|lcnet|liteseg)\w"
        r"|(?:resnet|vgg|densenet)-?\d\d|mobilenet_?v\d"
        r"|(?:bert|roberta|ernie|uie|whisper|t5|vit)[\w.-]*-(?:tiny|mini|small|medium|base|large)"
        r"|(?:llama|qwen|mi[sx]tral|gemma|phi|opt|deepseek|(?:chat)?glm)[\w.-]*[- ]\d[\d.x]*b)",
    ],
    intricate=True,
)
LINKED = PatternSet(
    [
        r"colab\.research\.google\.com/(?:drive|gist|github)|gist\.github\.com/\w|kaggle\.com/code/",
        r"aistudio\.baidu\.com/\S*project|https?://\S+\.ipynb",
        r"github\.com/\S+/(?:blob|tree)/\S+/(?:examples?|demos?|applications|configs)/\w",
    ]
)
TRACEBACK_LINE = regex(r'File "|\.py:\d|^\s*(?:-+> *)?\d+ ')


def find_command(texts: Sequence[Text]) -> str | None:
    """The first command that runs something, else the first that installs or builds."""
    set_up = None
    for text in texts:
        for at in ANY_COMMAND.places_in(text.lines):
            line = text.lines[at]
            found = ANY_COMMAND.matching(line)
            if text.kinds[at] is Kind.TEMPLATE or VERSION_CHECK.search(line) or (set_up and 0 not in found):
                continue
            match = COMMANDS[min(found)].search(line)
            if not match or (text.kinds[at] is Kind.LOG and NOT_RUN.search(line, 0, match.start())):
                continue
            command = _continued(
                line[match.start() :].lstrip("$# "), text.lines[at + 1 : at + 60], text.kinds[at]
            )
            if 0 in found:
                return command
            set_up = command
    return set_up


def _continued(line: str, below: Sequence[str], kind: Kind) -> str:
    parts = [line]
    for more in below:
        if (not parts[-1].endswith("\\") and not more.lstrip().startswith("--")) or more.lstrip().startswith(
            ("---", "-- ")
        ):
            break
        parts.append(more)
    command = " ".join(" ".join(part.rstrip("\\") for part in parts).split())[:MAX_COMMAND]
    end = COMMAND_END.search(command) if kind is not Kind.LOG else None
    command = command[: end.start() if end else None].strip("`, ")
    return command.rpartition('"')[0] if command.count('"') % 2 else command


def has_code_or_steps(text: Text) -> bool:
    """The source lines that a traceback prints are not the reporter's code."""
    for at in CODE.places_in(text.lines):
        in_traceback = any(TRACEBACK_LINE.search(line) for line in text.lines[max(at - 1, 0) : at + 1])
        if text.kinds[at] is not Kind.TEMPLATE and not in_traceback:
            return True
    if any(not VERSION_CHECK.search(line) for line in OTHER_COMMAND.lines_in(text.lines)):
        return True
    return STEPS.occur_in("\n".join(text.of_kind(Kind.PROSE)))


def names_what_ran(said: str, texts: Sequence[Text], error: Error | None) -> bool:
    """A script, config, example or model by name, a linked notebook, or a stock script atop the stack."""
    if error and any(it.owner == "project" and it.function == "<module>" for it in error.stack[:1]):
        return True
    links = (text.kinds[at] for text in texts for at in LINKED.places_in(text.lines))
    return NAMED.occur_in(said) or any(kind is not Kind.TEMPLATE for kind in links)
