"""The machine and the versions that a report states."""

import re
from collections.abc import Sequence

from bot.domain.evidence import Environment, Framework, System
from bot.extract.environment.frameworks import find_framework
from bot.extract.environment.implied_versions import implied_version
from bot.extract.environment.project import Project
from bot.extract.environment.unnamed_versions import bare_version, unnamed_version
from bot.extract.environment.versions import NAMES, stated_version
from bot.extract.patterns import regex, word
from bot.patterns import PatternSet

# Patterns read lower-case text. In each group they are in order of trust, and capture the value.
TO_VALUE = r"(?:[ \t:：=*`(（)）【】|_-]|version\b[*: ]{0,4}\n?|版本号?|[的是为]|is\b|v(?=\d)){0,40}+"
PYTHON = (
    regex(rf"python(?<![/\\]python){TO_VALUE}([23]\.\d{{1,2}}(?:\.\d{{1,2}})?)(?![\d/\\])"),
    regex(r"python([23]\.\d{1,2})[/\\]"),
    regex(r"python([23])(\d{1,2})(?:-32)?[/\\]"),
    regex(r"-cp([23])(\d{1,2})-"),
    regex(word("py") + r"([23])\.?(\d{1,2})\b"),
)
CUDA_NUMBER = r"((?:[7-9]|1\d)\.\d|1[0-3]|(?<!:)[89])(?!\d)"
CUDA_DRIVER = (
    regex(rf"driver version: ?[\d.]{{3,12}} {{1,20}}cuda version: ?{CUDA_NUMBER}"),
    regex(rf"driver api version: {CUDA_NUMBER}"),
    regex(rf"nvidia-smi[^\n\d]{{0,20}}cuda{TO_VALUE}{CUDA_NUMBER}"),
)
CUDA = (
    regex(rf"runtime api version: {CUDA_NUMBER}"),
    regex(rf"cuda (?:used to build pytorch *:|compilation tools, release) {CUDA_NUMBER}"),
    regex(rf"cuda(?!:\d\d?\b(?!\.\d))(?:/cudnn| runtime|[ _-]?toolkit)?{TO_VALUE}(?:cuda ?)?{CUDA_NUMBER}"),
    regex(r"cuda[/\\]v(\d\d?\.\d)"),
    regex(r"\+cu(\d\d?)(\d)\b"),
)
CUDNN = (
    regex(rf"cudnn(?<!cuda/cudnn){TO_VALUE}([5-9](?:\.\d{{1,2}}){{0,2}})(?!\d)"),
    regex(r"cuda/cudnn version[*: \n]{1,6}[\d.]{1,9} ?[/,] ?v?([5-9](?:\.\d{1,2}){0,2})(?!\d)"),
)
GPU = regex(
    r"(?i)\b(?:(?:[rg]tx|quadro|titan)[ -]?(?:[a-z]?\d{3,4}|xp?\b|v\b|rtx)(?: ?(?:ti|super))?"
    r"|tesla [a-z]\d{1,3}"
    r"|(?:[ahv]100|[ah]800|[hb]200|h20|a10g?|a[346]0|a[456]000|l40s?|l20|p100|p40|k[48]0|t4)(?![\w/.])"
    r"|(?:10[5-8]0|20[6-8]0|[345]0[5-9]0) ?ti|[345]090(?![\w/.,:])|jetson (?:agx )?(?:nano|xavier|orin|tx2))"
)
GPU_CUE = PatternSet(
    [
        r"[rg]tx|quadro|titan|tesla|\b(?:[ahvbp][128]00|h20|a[1346]0|a[456]000|l[24]0|p40|k[48]0|t4"
        r"|[345]090)\b|0 ?ti\b|jetson|a10g|l40s"
    ]
)

# Words that name a system, then paths and files that betray one.
NAMED_SYSTEMS: dict[System, str] = {
    "windows": r"windows|\bwin ?(?:7|8|10|11)\b",
    "macos": r"\bmac(?:os|book|\b)|\bos ?x\b|apple (?:m\d|silicon)",
    "linux": (
        r"ubuntu|centos|\blinux|debian|\bwsl|red ?hat|fedora|\brhel|麒麟|kylin|euler|\bcolab|ai ?studio"
        r"|jetson"
    ),
    "android": r"android|安卓",
    "ios": r"\bios\b|iphone",
}
BETRAYED_SYSTEMS: dict[System, str] = {
    "windows": (
        r'file "[a-z]:[\\/]|\\site-packages\\|\.dll\b|\.exe\b|win_amd64|winerror|0xc0000|[a-z]:\\users\\'
    ),
    "macos": r'\.dylib|/library/(?:frameworks|python)|/opt/homebrew|[ "]/users/|macosx_',
    "linux": r"/home/|/root/|/usr/(?:local/)?lib|/opt/conda|\.so\b|x86_64-linux|\broot@",
}
NAMED = PatternSet(NAMED_SYSTEMS.values())
BETRAYED = PatternSet(BETRAYED_SYSTEMS.values())
SYSTEM_FIELD = regex(
    r"(?:os(?<![a-z]os)(?: platform[a-z ]{0,20})?|platform"
    r"|系统(?:环境|平台|信息)?)[*】 ]{0,40}+[:：\n][^\n]{1,60}"
)


def _first(patterns: Sequence[re.Pattern[str]], text: str) -> str | None:
    for pattern in patterns:
        if match := pattern.search(text):
            return ".".join(match.groups())
    return None


def _system(said: str, text: str) -> System | None:
    """A form's answer, else the log's paths, else the one system that the reporter names."""
    named, betrayed = list(NAMED_SYSTEMS), list(BETRAYED_SYSTEMS)
    for field in SYSTEM_FIELD.findall(text)[:5]:
        if found := NAMED.matching(field):
            return "linux" if "wsl" in field else named[min(found)]
    spoken = [named[index] for index in sorted(NAMED.matching(said))]
    shown = [betrayed[index] for index in sorted(BETRAYED.matching(text))]
    if spoken in (["android"], ["ios"]):
        return spoken[0]
    return next(iter([it for it in shown if it in spoken] or shown or spoken), None)


def _gpu(text: str) -> str | None:
    lines = GPU_CUE.lines_in(text.split("\n")) if GPU_CUE.occur_in(text) else ()
    return next((match[0].upper() for line in lines if (match := GPU.search(line))), None)


def _versions(
    said: str, text: str, replies: Sequence[str], project: Project
) -> tuple[Framework | None, str | None, str | None]:
    """The framework, its version and the project's. A later statement replaces an earlier one."""
    framework, version = find_framework(text, project)
    own = stated_version(text, project.names, commits=True)
    if not version and not own and not any(map(bare_version, replies)):
        # A version of nothing in particular is the project's if the report names the project.
        is_own = not framework or (not project.is_framework and any(name in text for name in project.names))
        version, own = (None, unnamed_version(said)) if is_own else (unnamed_version(said), None)
    for reply in replies:
        version = (framework and stated_version(reply, NAMES[framework])) or version
        own = stated_version(reply, project.names, commits=True) or own
        if (bare := bare_version(reply)) and bare not in (version, own):
            version, own = (version, own or bare) if version else (bare, own)
    if not own and not project.is_framework:
        own = implied_version(said, text, project)
    return framework, version, version if framework and project.is_framework == framework else own


def find_environment(
    said: str, text: str, replies: Sequence[str], project: Project, command: str | None
) -> Environment:
    """`said` is the sentences and form answers, and `text` all but the replies. Each is in lower case."""
    whole = "\n".join((*reversed(replies), text))
    framework, framework_version, project_version = _versions(said, whole, replies, project)
    driver = _first(CUDA_DRIVER, whole)
    # nvidia-smi's "CUDA Version" is the driver's limit, not what is installed.
    without_smi = CUDA_DRIVER[2].sub("", CUDA_DRIVER[0].sub("", whole)) if driver else whole
    return Environment(
        framework=framework,
        framework_version=framework_version,
        project_version=project_version,
        python=_first(PYTHON, whole),
        os=_system(said, whole),
        cuda=_first(CUDA, without_smi),
        cuda_driver=driver,
        cudnn=_first(CUDNN, whole),
        gpu=_gpu(whole),
        command=command,
    )
