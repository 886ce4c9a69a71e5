"""What maintainers have taught with `/diagnose remember`, and taken back with `/diagnose forget`.

A lesson is about an error, not an issue: of those on the issues with one error, the last holds.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.domain.command_lines import FORGET, REMEMBER, last_command, without_command
from bot.related.answers.passage import opening_of, without_courtesies
from bot.related.answers.pieces import pieces_of
from bot.related.answers.reply import Reply
from bot.related.closeness import Match
from bot.related.entry import Lesson, Solution

_PICTURE = re.compile(r"!\[|<img ")


def is_lesson(reply: Reply) -> bool:
    """Whether it has the form of one. Only a maintainer's counts."""
    return not reply.by_bot and last_command(reply.body) in (REMEMBER, FORGET)


def says_more(body: str) -> bool:
    """Than a command and courtesies."""
    rest = without_command(body) if last_command(body) else body
    return bool(without_courtesies(pieces_of(rest)) or _PICTURE.search(rest))


def is_answer(body: str) -> bool:
    """Whether it could be taught. On a personal token, the bot's comments have a maintainer's name."""
    return not body.startswith("<!-- issue-medic") and last_command(body) != FORGET and says_more(body)


def lessons_of(thread: Sequence[Reply], redact: Callable[[str], str] | None) -> Iterator[tuple[int, Lesson]]:
    """Each with its place in the thread."""
    for at, reply in enumerate(thread):
        command = last_command(reply.body) if reply.by_maintainer else None
        if command == FORGET:
            yield at, Lesson(None, reply.created_at, reply.serial)
        elif command == REMEMBER and (answer := _answer(reply, thread[:at])):
            words = without_command(answer.body) if last_command(answer.body) else answer.body
            passage = opening_of(pieces_of(redact(words))) if redact else ""
            solution = Solution(
                answer.url,
                chance=1,
                by_maintainer=True,
                created_at=reply.created_at,
                passage=passage or None,
                passage_chance=1,
            )
            yield at, Lesson(solution, reply.created_at, reply.serial)


def teaching(matches: Iterable[Match]) -> list[Match]:
    """The issues whose lessons bear on this report. Each must be read, since any may hold the last."""
    return [it for it in matches if it.entry.fate.has_lesson and it.is_same_failure]


def last_taught(matches: Iterable[Match]) -> Match | None:
    """The issue with the lesson that holds, unless that is to forget, or an unread one may be."""
    issues = teaching(matches)
    if not issues or not all(it.entry.fate.lessons for it in issues):
        return None
    last = max(issues, key=lambda it: (it.entry.fate.lessons[-1].order, it.entry.number or 0))
    return last if last.entry.fate.lessons[-1].solution else None


def _answer(command: Reply, before: Sequence[Reply]) -> Reply | None:
    """A bare command means its author's last reply."""
    own = (it for it in (command, *reversed(before)) if it.author == command.author)
    return next((it for it in own if is_answer(it.body)), None)
