"""Carrying out a Plan. No write is repeated here: after a failure the caller reads the thread again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.domain.plan import Label, Plan
from bot.domain.thread import Thread
from bot.github.client import Json
from bot.github.errors import Gone, Refused, Transient
from bot.github.records import login_of
from bot.github.repository import Repository
from bot.reply.marker import read_marker


@dataclass(frozen=True)
class Writer:
    repo: Repository
    thread: Thread
    before_write: Callable[[], None]  # may raise, to stop a job whose time is over
    learn_login: Callable[[str], None]

    def apply(self, plan: Plan) -> None:
        try:
            self._write(plan)
        except Refused as error:
            # A locked issue and an archived repository refuse just as a missing permission does.
            if error.status in (403, 404, 410, 423):
                self._raise_if_gone()
                raise Refused(f"{error}; the bot needs the permission issues: write", error.status) from None
            raise

    def _write(self, plan: Plan) -> None:
        issue = f"issues/{self.thread.number}"
        if plan.post:
            self._check_author(self._send("POST", f"{issue}/comments", {"body": plan.post}))
        for comment, body in plan.edits:
            self._send_to_comment("PATCH", f"{comment}", {"body": body})
        if plan.issue_reaction:
            self._send("POST", f"{issue}/reactions", {"content": plan.issue_reaction})
        for name in plan.remove_labels:
            self._send("DELETE", f"{issue}/labels/{self.repo.label_key(name)}", tolerate=404)
        if names := [label.name for label in plan.add_labels if self._provide(label)]:
            self._send("POST", f"{issue}/labels", {"labels": names})
        for comment, content in plan.comment_reactions:
            self._send_to_comment("POST", f"{comment}/reactions", {"content": content})

    def _send(self, verb: str, path: str, body: Json | None = None, tolerate: int | None = None) -> Any:
        self.before_write()
        try:
            return self.repo.client.send(verb, f"{self.repo.path}/{path}", body)
        except Refused as error:
            if error.status != tolerate:
                raise
        return None

    def _send_to_comment(self, verb: str, path: str, body: Json) -> None:
        try:
            self._send(verb, f"issues/comments/{path}", body)
        except Refused as error:
            if error.status == 404:
                raise Transient("a comment was deleted after the thread was read") from None
            raise

    def _provide(self, label: Label) -> bool:
        """Whether the label exists, after creating it if it is the bot's. Adding one would create it bare."""
        known = self.repo.label_names()
        if label.name.lower() in known:
            return True
        if label.color is None:
            return False
        fields = {"name": label.name, "color": label.color, "description": label.description}
        self._send("POST", "labels", fields, tolerate=422)  # another job has just created it
        known.add(label.name.lower())
        return True

    def _check_author(self, posted: Json) -> None:
        """An installation token cannot ask for its login. With a wrong one the bot overlooks its comment."""
        login = login_of(posted.get("user"))
        if not posted.get("user") or login.lower() == self.thread.bot_login.lower():
            return
        self.learn_login(login)
        if any(comment.author == login and read_marker(comment.body) for comment in self.thread.comments):
            self._send("DELETE", f"issues/comments/{posted['id']}")
            raise Transient(f"took back a second comment; set ISSUE_MEDIC_LOGIN to {login}")

    def _raise_if_gone(self) -> None:
        if self.repo.issue(self.thread.number).locked:
            raise Gone(f"{self.repo.name}#{self.thread.number} is locked")
        if self.repo.details().get("archived"):
            raise Gone(f"{self.repo.name} is archived")
