"""Which events mean "look at issue N". Nothing else in a payload is used: the thread is read afresh."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from bot.domain.errors import InputError
from bot.github.records import is_bot, login_of
from bot.reply.commands import find_command
from bot.reply.marker import read_marker

REPO_NAME = re.compile(r"(?!\.+/)[\w.-]{1,100}/(?!\.+$)[\w.-]{1,100}", re.ASCII)
ACTIONS = {
    "issues": {"opened", "edited", "closed", "reopened", "unlabeled", "unlocked"},
    "issue_comment": {"created", "edited", "deleted"},
}
PROJECT_EVENTS = ("push", "release")  # without them, the server learns of a change within the hour
Id = Annotated[int, Field(strict=True, gt=0, lt=2**63)]


@dataclass(frozen=True)
class Target:
    repo: str  # OWNER/NAME
    number: int
    installation: int | None = None
    repo_id: int | None = None  # outlives a rename


class _Repository(BaseModel):
    full_name: str
    id: Id | None = None


class _Text(BaseModel):
    user: dict[str, Any] | None = None
    body: str | None = None


class _Issue(BaseModel):
    number: Id
    user: dict[str, Any] | None = None
    comments: int | None = None  # how many
    pull_request: Any = None


class _Installation(BaseModel):
    id: Id


class _Origin(BaseModel):
    repository: _Repository
    installation: _Installation | None = None

    def target(self, number: int) -> Target:
        installation = self.installation.id if self.installation else None
        return Target(self.repository.full_name, number, installation, self.repository.id)


class _Event(_Origin):
    action: str
    issue: _Issue
    comment: _Text | None = None
    sender: dict[str, Any] | None = None

    @property
    def has_command(self) -> bool:
        return bool(self.comment and find_command(self.comment.body or ""))


def repository_of(payload: object) -> Target | None:
    """The repository that an event of any kind comes from, as a target with the number 0."""
    try:
        origin = _Origin.model_validate(payload)
    except ValidationError:
        return None
    return origin.target(0) if REPO_NAME.fullmatch(origin.repository.full_name) else None


def changes_project(name: str, payload: dict[str, Any]) -> bool:
    """A release, or a push to the default branch."""
    match name, payload:
        case "push", {"ref": str(ref), "repository": {"default_branch": str(branch)}}:
            return ref == f"refs/heads/{branch}"
    return name == "release"


def issue_of(name: str, payload: object) -> Target | None:
    """The issue that an event is about, whatever happened to it. A malformed payload is an InputError."""
    event = _parse(name, payload)
    return event.target(event.issue.number) if event else None


def target_of(name: str, payload: object) -> Target | None:
    """The same, but only when what happened can change what the bot should show."""
    event = _parse(name, payload)
    if event is None or event.action not in ACTIONS[name] or _is_echo(event):
        return None
    # On a bot's issue there is only a command to answer, or text to take out of that answer.
    may_retract = event.action in ("edited", "deleted") and event.issue.comments
    matters = event.has_command or may_retract or not is_bot(event.issue.user)
    return event.target(event.issue.number) if matters else None


def _parse(name: str, payload: object) -> _Event | None:
    if not isinstance(payload, dict):
        raise InputError("the payload is not a JSON object")
    if name not in ACTIONS:
        return None
    try:
        event = _Event.model_validate(payload)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "should be an object" if first["type"] == "model_type" else first["msg"].lower()
        raise InputError(f"the payload's {'.'.join(map(str, first['loc']))}: {cause}") from None
    if not REPO_NAME.fullmatch(event.repository.full_name):
        raise InputError("the payload's repository.full_name: should be OWNER/NAME")
    return event if event.issue.pull_request is None else None


def _is_echo(event: _Event) -> bool:
    """The bot's own writes come back as events. On a personal token, only the marker tells them apart."""
    if event.action == "unlabeled":
        return is_bot(event.sender)
    if event.comment is None or event.action == "deleted" or event.has_command:
        return False
    by_reporter = login_of(event.comment.user) == login_of(event.issue.user)
    is_marked = read_marker(event.comment.body or "") is not None
    if is_marked and event.action == "created" and (event.issue.comments or 0) > 1:
        return False  # it may have landed late, beside its repeat
    return is_bot(event.comment.user) or (is_marked and not by_reporter)
