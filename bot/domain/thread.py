"""The issue, as the forge or a data set has it."""

from dataclasses import dataclass
from datetime import datetime

WORKFLOW_LOGIN = "github-actions[bot]"


@dataclass(frozen=True)
class Comment:
    id: int
    author: str
    body: str
    created_at: datetime
    by_bot: bool = False
    by_maintainer: bool = False  # has the triage role or higher
    own_reactions: frozenset[str] = frozenset()  # left on it by the bot's account


@dataclass(frozen=True)
class LabelEvent:
    name: str
    added: bool
    actor: str
    at: datetime
    is_own: bool = False  # shown to be the bot's although no marker records it


@dataclass(frozen=True)
class Attachment:
    name: str
    text: str | None  # None when it could not be read
    from_image: bool = False
    had_secret: bool = False  # masked before the text was stored


@dataclass(frozen=True)
class Passage:
    """What the bot's comment quotes from a reply to another issue."""

    comment_id: int
    text: str


@dataclass(frozen=True)
class Thread:
    title: str
    body: str
    created_at: datetime
    repo: str = ""  # OWNER/NAME
    number: int = 0
    url: str = ""  # of its page
    author: str = ""
    by_bot: bool = False
    by_maintainer: bool = False
    is_open: bool = True
    labels: tuple[str, ...] = ()
    comments: tuple[Comment, ...] = ()  # oldest first
    label_events: tuple[LabelEvent, ...] = ()  # oldest first
    attachments: tuple[Attachment, ...] = ()
    bot_login: str = "issue-medic[bot]"
    own_reactions: frozenset[str] = frozenset()  # left on the issue by the bot's account
    is_locked: bool = False
    withdrawn: frozenset[Passage] = frozenset()  # since removed or edited by their authors
    lacks_knowledge: bool = False  # the project's files, or an issue that is cited, could not all be read

    @property
    def shares_account(self) -> bool:
        """Unless the bot is an App. A token may be a maintainer's, and all workflows write as one account."""
        return not self.bot_login.endswith("[bot]") or self.bot_login == WORKFLOW_LOGIN


@dataclass(frozen=True)
class Report:
    """Everything that the reporter has said, still unredacted."""

    title: str
    body: str
    replies: tuple[str, ...] = ()  # their later comments, less quotations
    attachments: tuple[Attachment, ...] = ()
    repo: str = ""
    project: str = ""  # the name whose version is the project's own
