"""Read a training log as a series: where the loss went wrong, and where each worker stopped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.domain.evidence import Progress
from bot.extract.patterns import regex
from bot.extract.text.lines import Kind, Text
from bot.extract.text.prefixes import RANK, strip_prefixes
from bot.patterns import PatternSet

EXPLOSION = 1000  # times the lowest loss so far, and in absolute terms
MAX_WORKERS = 64

COUNTER = (
    r"(?:global[ _]step|epoch|pass|batch|step|iter(?:ation)?)s?(?:[ _]?id)?[ :=\[]{0,4}\d{1,9}"
    r"(?: ?/ ?\d{1,9})?\]?"
)
POSITION = regex(rf"(?i)(?<![a-z_]){COUNTER}(?:[ ,;|\t-]{{1,4}}{COUNTER}){{0,2}}|^\d{{1,9}}/\d{{1,9}}(?= \[)")
LOSS = regex(
    r"(?i)(?:loss|(?<![a-z_])(?<!batch )(?<!reader )cost|avg_?cost)['\"]?[ :=\[']{1,5}"
    r"(-?(?:nan|inf)\b|-?\d{1,40}(?:\.\d{1,30})?(?:e[-+]?\d{1,3})?)(?![\d.]* ?m?s\b)"
)
LOSS_CUE = PatternSet([r"(?i)(?:loss|cost)['\"]?[ :=\[']+-?(?:nan|inf|\d)"])
STEP = r"(?i)\b(?:epoch|pass|batch|step|iter(?:ation)?)s?(?:[ _]?id)?[ :=\[]*\d"
STEP_CUE = PatternSet([STEP])
STEP_OR_WORKER = PatternSet(
    [STEP, r"(?i)(?:trainer|worker(?:log)?|rank|pserver|node)[ ._-]?\d+(?:\.log|的?日志| log)?[ :：*`]*$"]
)
# A name for the log that follows it, such as `trainer1.log` or `rank 0:`.
WORKER = regex(
    r"(?i)(?<![a-z_])((?:trainer|worker(?:log)?|rank|pserver|node)[ ._-]?\d{1,3})"
    r"(?:\.log|的?日志| log)?[\s:：*`]*$"
)
# How a program's output differs from the code and data that are pasted with it.
OUTPUT = PatternSet(
    [
        r"\d\d:\d\d:\d\d|\d%\||^\W*(?:INFO|WARN|DEBUG)|NCCL INFO|(?i:^\W*(?:epoch|pass|step|iter)\W+\d)",
        r"^[A-Z][\w-]* [^=(){}]*\w\.+$",
    ]
)
FINISHED = PatternSet(
    [
        r"(?:训练|运行|迭代|执行|程序|预测|推理|评估|测试)都?已?经?(?:正常|全部)?(?:结束|完成|完毕|完)"
        r"(?:[之以]?后|时|的时候|了|退出)|跑完[之以了]?后|退出时",
        r"(?i)after (?:the )?(?:training|run|script|program|inference|last (?:epoch|iteration|step))"
        r"(?: has| had| is| was)? (?:finish|complet|end|done)",
        r"(?i)(?:training|run|script|program|job) (?:has |had |is )?"
        r"(?:finishe[sd]|complete[sd]|ends|ended)\b|at the end of (?:the )?(?:training|run)\b"
        r"|\b(?:at|on|upon) (?:exit|shutdown)\b",
        r"(?i)after (?:finishing|completing) (?:the |all )?(?:training|run|\d+ (?:epochs|iter|steps))"
        r"|when (?:the )?(?:program|script|process) exits",
    ]
)
UNFINISHED = PatternSet(
    [
        r"(?i)(?:before|until|never) (?:the )?(?:training|run|script|program|job) "
        r"|(?:没有?|未|不到)(?:训练|运行|跑)|(?:epoch|pass|轮|阶段) ?的?(?:训练|迭代)?(?:结束|完)",
        # The run that finished is not the one that failed.
        r"(?:结束|完)[^。\n]*(?:预测|推理|导出|加载|部署|转换|评估|测试|执行|使用|跑|infer|eval|test)",
        r"(?i)training[^.\n]* (?:finish|complet|end)[^.\n]*\b(?:I|we) (?:tr[iy]|r[au]n|load|export)",
    ]
)
FINISHED_IN_LOG = PatternSet(
    [
        r"(?i)train(?:ing)? (?:is |has )?(?:finished|completed?|done)\b|finished training"
        r"|\d+ epochs completed|saving final model|model_final|训练(?:完成|结束)"
    ]
)


@dataclass(frozen=True, slots=True)
class Step:
    line: str
    position: str
    loss: float


def read_steps(log: Sequence[str]) -> list[Step]:
    steps = []
    for line in LOSS_CUE.lines_in(log):
        losses = [float(value) for value in LOSS.findall(line)]
        position = POSITION.search(line)
        broken = next((loss for loss in losses if not math.isfinite(loss)), None)
        if losses and (position or (broken is not None and "(" not in line)):
            steps.append(
                Step(
                    line,
                    position[0] if position else strip_prefixes(line)[:60],
                    losses[0] if broken is None else broken,
                )
            )
    return steps


def first_nan(steps: Sequence[Step]) -> int | None:
    return next((at for at, step in enumerate(steps) if not math.isfinite(step.loss)), None)


def first_explosion(steps: Sequence[Step]) -> int | None:
    lowest = math.inf
    for at, step in enumerate(steps):
        if math.isfinite(step.loss) and step.loss > EXPLOSION * max(lowest, 1):
            return at
        if step.loss > 0:
            lowest = min(lowest, step.loss)
    return None


def longest_zero_run(steps: Sequence[Step]) -> list[Step]:
    runs = (list(run) for is_zero, run in groupby(steps, key=lambda step: step.loss == 0) if is_zero)
    return max(runs, key=len, default=[])


def _stops(texts: Sequence[Text]) -> tuple[tuple[str, str], ...]:
    last: dict[str, str] = {}
    for text in texts:
        named = WORKER.search(text.source or "")
        worker = named[1] if named else None
        for at in STEP_OR_WORKER.places_in(text.lines):
            line, kind = text.lines[at], text.kinds[at]
            if kind is Kind.LOG and STEP_CUE.occur_in(line):
                rank = RANK.search(line)
                if name := f"rank{rank[rank.lastindex or 0]}" if rank else worker:
                    last[name] = line
            elif (kind is not Kind.LOG or len(line) < 30) and (named := WORKER.search(line[-40:])):
                worker = named[1]
    stops = tuple((name, stop) for name, line in list(last.items())[:MAX_WORKERS] if (stop := _stop(line)))
    return stops if len(stops) > 1 else ()


def _stop(line: str) -> str | None:
    """The step, or the rest of the line where it counts only epochs: that is what it was doing."""
    position = POSITION.search(line)
    if not position:
        return None
    return position[0] if LOSS.search(line) else line[position.start() : position.start() + 80].strip()


def read_progress(
    texts: Sequence[Text], log: Sequence[str], steps: Sequence[Step], said: str, before_error: Sequence[str]
) -> Progress:
    nan, explosion = first_nan(steps), first_explosion(steps)
    last_line = next(OUTPUT.lines_in(log[::-1]), None)
    return Progress(
        nan_at=None if nan is None else steps[nan].position,
        exploded_at=None if explosion is None else steps[explosion].position,
        zero_steps=len(longest_zero_run(steps)),
        stops=_stops(texts),
        last_line=last_line and strip_prefixes(last_line),
        finished=(FINISHED.occur_in(said) and not UNFINISHED.occur_in(said))
        or FINISHED_IN_LOG.occur_in("\n".join(before_error)),
    )
