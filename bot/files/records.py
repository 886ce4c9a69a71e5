"""One issue of a data set, whichever tool wrote it. docs/data-format.md lists the fields."""

import ast
import json
import re
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from bot.domain.thread import Thread
from bot.files.dates import parse_date, shared_orders
from bot.files.rows import Row, column_key

EXPORT_FORMAT = 1
UNDATED = datetime(1970, 1, 1, tzinfo=UTC)  # the index of earlier issues reads it as unknown
MAINTAINERS = {"OWNER", "MEMBER", "COLLABORATOR"}

# Column names, in the spelling of `column_key`.
TITLE = ("title", "summary", "subject", "issuetitle", "标题")
BODY = ("body", "description", "issuebody", "text", "content", "正文", "描述", "内容")
CREATED = ("createdat", "created", "createddate", "issuecreatedat", "date", "创建时间")
LABELS = ("labels", "label", "tags", "标签")

ISSUE_URL = re.compile(r"https?://\S+?/([\w.-]+/[\w.-]+)/issues/(\d+)(?:[/?#]\S*)?")


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("expected text")
    text = "" if value is None or value != value else str(value)  # pandas writes NaN for an empty cell
    return text.encode(errors="replace").decode().replace("\r\n", "\n")


def _name(value: object) -> str:
    """A label, user or repository, given by its name or as an object."""
    if isinstance(value, dict):
        value = next(filter(None, map(value.get, ("login", "full_name", "nameWithOwner", "name"))), None)
    return _text(value).strip()


def as_list(value: object) -> list[Any]:
    """A list, also where a table holds it in one cell, as JSON or as Python prints it."""
    if isinstance(value, str) and value.strip().startswith("["):
        for parse in (json.loads, ast.literal_eval):
            try:
                return as_list(parse(value.strip()))
            except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                continue
    if isinstance(value, dict):
        value = value.get("nodes", value)
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _names(value: object) -> tuple[str, ...]:
    items = as_list(value)
    if isinstance(value, str) and items == [value]:
        items = re.split(r"[,;|\r\n，；、]", value)
    return tuple(dict.fromkeys(filter(None, map(_name, items))))


def _number(value: object) -> int | None:
    match = re.fullmatch(r"#?(\d{1,18})(\.0+)?", str(value).strip())
    return int(match[1]) if match else None


def _flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def _date(value: object, info: ValidationInfo) -> datetime | None:
    return parse_date(value, info.context or (lambda: shared_orders(())))


def _objects(value: object) -> list[Any]:
    """In GitHub's REST replies `comments` is only a count."""
    return [item for item in as_list(value) if isinstance(item, dict)]


def _reactions(value: object) -> object:
    if isinstance(value, list):  # as `gh` prints them
        names = {"THUMBS_UP": "+1", "THUMBS_DOWN": "-1"}
        value = {
            names.get(it.get("content")): it.get("users", {}).get("totalCount") for it in _objects(value)
        }
    return {name: value.get(name) or 0 for name in ("+1", "-1")} if isinstance(value, dict) else {}


def _called(*names: str) -> Any:
    return Field(validation_alias=AliasChoices(*names))


Text = Annotated[str, BeforeValidator(_text)]
Name = Annotated[str, BeforeValidator(_name)]
OptionalName = Annotated[str | None, BeforeValidator(lambda value: _name(value) or None)]
Number = Annotated[int | None, BeforeValidator(_number)]
Date = Annotated[datetime | None, BeforeValidator(_date)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=column_key)

    @model_validator(mode="before")
    @classmethod
    def _one_spelling(cls, row: Row) -> Row:
        return {column_key(key): value for key, value in row.items()}


class _Post(_Part):
    body: Annotated[Text, _called(*BODY)] = ""
    url: Annotated[OptionalName, _called("htmlurl", "url", "issueurl", "link")] = None
    created_at: Annotated[Date, _called(*CREATED)] = None
    author: Annotated[Name, _called("author", "user", "reporter")] = ""
    author_association: Name = ""
    maintainer: Annotated[bool | None, BeforeValidator(_flag)] = None  # by role, where `export` asked for it
    bot: Annotated[bool | None, BeforeValidator(_flag)] = None

    @property
    def by_maintainer(self) -> bool:
        return self.author_association.upper() in MAINTAINERS if self.maintainer is None else self.maintainer

    @property
    def by_bot(self) -> bool:
        return bool(self.bot) or self.author.endswith("[bot]") or self.author.startswith("app/")


class Reply(_Post):
    id: Number = None
    reactions: Annotated[
        dict[str, int], BeforeValidator(_reactions), _called("reactions", "reactiongroups")
    ] = {}  # "+1" and "-1"


class LabelChange(_Part):
    name: Name
    added: bool
    actor: Name = ""
    created_at: Date = None


class PullRequest(_Part):
    """One that mentions the issue."""

    number: Number = None
    title: Name = ""
    merged_at: Date = None
    says_fixes: Annotated[bool | None, BeforeValidator(_flag)] = None


class Record(_Post):
    id: Annotated[Name, _called("id", "issuekey", "key", "issueid")] = ""
    title: Annotated[Name, _called(*TITLE)] = ""
    repo: Annotated[Name, _called("repo", "repository")] = ""
    number: Annotated[Number, _called("number", "issuenumber")] = None
    state: Annotated[OptionalName, _called("state", "status")] = None
    closed_at: Date = None
    labels: Annotated[tuple[str, ...], BeforeValidator(_names), _called(*LABELS)] = ()
    comments: Annotated[tuple[Reply, ...], BeforeValidator(_objects)] = ()
    label_events: Annotated[tuple[LabelChange, ...], BeforeValidator(_objects)] = ()
    linked_prs: Annotated[tuple[PullRequest, ...], BeforeValidator(_objects)] = ()
    row: Row = Field({}, repr=False)  # every field, as the file has it
    where: str = ""  # the file and line, for messages

    def completed(self, unnamed: str) -> "Record":
        """With the repository and number that the URL gives, and an id: `unnamed` if there is no better."""
        match = ISSUE_URL.fullmatch(self.url or "")
        repo = self.repo or (match[1] if match else "")
        number = int(match[2]) if match and self.number is None else self.number
        name = self.id or (f"{repo}#{number}" if number is not None else self.url or unnamed)
        state = self.state and self.state.lower()
        return self.model_copy(update={"id": name, "repo": repo, "number": number, "state": state})

    def has(self, field: str) -> bool:
        return column_key(field) in self.row

    def text(self, field: str) -> str | None:
        """A further field, such as `category` or `duplicate_of`. None when it is absent or empty."""
        value = self.row.get(column_key(field))
        return None if value is None else str(value).strip() or None

    def names(self, field: str) -> tuple[str, ...]:
        """A field read as labels: objects, a list, or a joined string."""
        key = column_key(field)
        return self.labels if key in LABELS and key not in self.row else _names(self.row.get(key))

    def thread(self) -> Thread:
        """The issue as it was when just opened: no replies, and none of its later labels."""
        return Thread(
            title=self.title,
            body=self.body,
            created_at=self.created_at or UNDATED,
            repo=self.repo,
            number=self.number or 0,
            author=self.author,
            by_bot=self.by_bot,
            by_maintainer=self.by_maintainer,
        )
