"""Carrying out a Plan. No write is repeated here: after a failure the caller reads the thread again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.domain.plan import Label, Plan
from bot.domain.thread import Thread
from bot.github.client import Json
from bot.github.errors import Gone, Refused, Transient, Unconfirmed
from bot.github.records import login_of
from bot.github.repository import Repository
from bot.reply.marker import read_marker


@dataclass(frozen=True)
class Writer:
    repo: Repository
    thread: Thread
    before_write: Callable[[], None]  # may raise, to stop a job whose time is over
    learn_login: Callable[[str], None]

    def feasible(self, plan: Plan) -> Plan:
        """Less the labels that are archived, and the repository's own that do not exist."""
        usable = (
            it for it in plan.add_labels if self.repo.labels().get(it.name.lower(), it.color is not None)
        )
        return replace(plan, add_labels=tuple(usable))

    def count(self, plan: Plan) -> int:
        """How many writes a feasible plan takes."""
        single = (plan.post, plan.issue_reaction, plan.add_labels)
        several = (plan.edits, plan.deletes, plan.remove_labels, plan.comment_reactions, self._absent(plan))
        return sum(map(bool, single)) + sum(map(len, several))

    def apply(self, plan: Plan) -> None:
        try:
            self._write(self.feasible(plan))
        except Refused as error:
            # A locked issue and an archived repository refuse just as a missing permission does.
            if error.status in (403, 404, 410, 423):
                self._raise_if_gone()
                raise Refused(f"{error}; the bot needs the permission issues: write", error.status) from None
            raise

    def _write(self, plan: Plan) -> None:
        issue = f"issues/{self.thread.number}"
        if plan.post:
            self._check_author(self._post(f"{issue}/comments", plan.post))
        for comment, body in plan.edits:
            self._send_to_comment("PATCH", f"{comment}", {"body": body})
        for comment in plan.deletes:
            self._send("DELETE", f"issues/comments/{comment}", tolerate=404)
        if plan.issue_reaction:
            self._send("POST", f"{issue}/reactions", {"content": plan.issue_reaction})
        for name in plan.remove_labels:
            self._send("DELETE", f"{issue}/labels/{self.repo.label_key(name)}", tolerate=404)
        for label in self._absent(plan):
            self._create(label)
        if plan.add_labels:
            self._add(f"{issue}/labels", [label.name for label in plan.add_labels])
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

    def _post(self, path: str, body: str) -> Any:
        try:
            return self._send("POST", path, {"body": body})
        except Transient as error:
            raise Unconfirmed(str(error)) from None

    def _send_to_comment(self, verb: str, path: str, body: Json) -> None:
        try:
            self._send(verb, f"issues/comments/{path}", body)
        except Refused as error:
            if error.status == 404:
                raise Transient("a comment was deleted after the thread was read") from None
            raise

    def _absent(self, plan: Plan) -> list[Label]:
        return [label for label in plan.add_labels if label.name.lower() not in self.repo.labels()]

    def _create(self, label: Label) -> None:
        """Adding it to the issue would create it too, but bare."""
        fields = {"name": label.name, "color": label.color, "description": label.description}
        self._send("POST", "labels", fields, tolerate=422)  # another job has just created it
        self.repo.labels()[label.name.lower()] = True

    def _add(self, path: str, names: list[str]) -> None:
        if self._send("POST", path, {"labels": names}, tolerate=422) is None and len(names) > 1:
            for name in names:  # one was archived since they were listed, and must not cost the others
                self._add(path, [name])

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
