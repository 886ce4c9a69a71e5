"""What to write to the forge."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Label:
    name: str
    color: str | None = None  # None for one of the repository's own labels, which the bot never creates
    description: str = ""


@dataclass(frozen=True)
class Plan:
    """The difference between the thread and what it should be. Writes are made in the order of the fields."""

    post: str | None = None
    edits: tuple[tuple[int, str], ...] = ()  # (comment id, new body)
    deletes: tuple[int, ...] = ()  # the ids of its own doubled comments
    issue_reaction: str | None = None
    remove_labels: tuple[str, ...] = ()
    add_labels: tuple[Label, ...] = ()
    comment_reactions: tuple[tuple[int, str], ...] = ()  # last, because one marks its command as done

    @property
    def is_empty(self) -> bool:
        return self == Plan()
