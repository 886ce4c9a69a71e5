"""The few lines that show a reader what went wrong."""

from collections.abc import Sequence

from bot.domain.evidence import MIN_ZERO_STEPS, Error, Frame, Progress
from bot.extract import training_log
from bot.extract.errors.candidates import MAX_OP_STACK, Candidate
from bot.extract.errors.root import HINT
from bot.extract.text.prefixes import strip_prefixes
from bot.extract.training_log import Step

MAX_LINES = 8
MAX_WIDTH = 240


def make_excerpt(
    root: tuple[Error, Candidate] | None, progress: Progress, steps: Sequence[Step]
) -> tuple[str, ...]:
    shown = _series_lines(steps)
    if root:
        lines = _error_lines(*root)
        lines = shown + lines if len(shown) + len(lines) <= MAX_LINES else lines
    elif progress.stops and not shown:
        lines = _stop_lines(progress.stops)
    else:
        lines = shown or ([progress.last_line] if progress.last_line else [])
    return tuple(map(_shorten, lines[:MAX_LINES]))


def _shorten(line: str, width: int = MAX_WIDTH) -> str:
    return line if len(line) <= width else line[: width - 1] + "…"


def _error_lines(error: Error, candidate: Candidate) -> list[str]:
    times = f"  [×{error.repeats}]" if error.repeats > 1 else ""
    hints = [line for line in error.detail if HINT.match(line)]
    rest = [line for line in error.detail if line not in hints][: 1 if hints else 2]
    detail = [f"  {line}" for line in error.detail if line in hints[:3] or line in rest]
    lines = [_shorten(error.message, MAX_WIDTH - len(times)) + times, *detail]
    if error.operator and not any(error.operator in line for line in (error.message, *detail)):
        named = [
            line
            for line in candidate.above(MAX_OP_STACK)
            if error.operator in line and ("warding " in line or "perator " in line)
        ]
        lines = [strip_prefixes(line) for line in named[-1:]] + lines
    return _frame_lines(error.own_frame) + lines


def _frame_lines(frame: Frame | None) -> list[str]:
    if not frame:
        return []
    path = frame.path if len(frame.path) <= 100 else "…" + frame.path[-99:]
    place = f'File "{path}", line {frame.line}' + (f", in {frame.function}" if frame.function else "")
    return [place, f"    {frame.code}"] if frame.code else [place]


def _series_lines(steps: Sequence[Step]) -> list[str]:
    turns = [
        at for at in (training_log.first_explosion(steps), training_log.first_nan(steps)) if at is not None
    ]
    if turns:
        return [strip_prefixes(steps[at].line) for at in sorted({max(min(turns) - 1, 0), *turns})]
    zeros = training_log.longest_zero_run(steps)
    if len(zeros) < MIN_ZERO_STEPS:
        return []
    return [strip_prefixes(zeros[0].line), f"… [×{len(zeros)}]", strip_prefixes(zeros[-1].line)]


def _stop_lines(stops: Sequence[tuple[str, str]]) -> list[str]:
    width = max(len(worker) for worker, _ in stops)
    lines = [f"{worker:<{width}}  {position}" for worker, position in stops]
    return (
        lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], f"… [+{len(lines) - MAX_LINES + 1}]"]
    )
