"""A repository's files and releases as they were on a given day, read from its git directory.

python -m judging.history GIT_DIR DATE
"""

import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.files.project import MAX_FILES
from bot.project import Project, Release
from bot.project.files import kind_of, wanted


@dataclass(frozen=True)
class Snapshot:
    commit: str  # empty before the first one
    files: dict[str, str]
    tree: list[str]
    releases: list[Release]


class History:
    """Each step reads only the files that changed since the last one."""

    def __init__(self, git_dir: Path, repo: str = "") -> None:
        """`repo` is OWNER/NAME on GitHub, for the project's name and for links."""
        self._git_dir, self._repo = git_dir, repo
        self._texts: dict[str, str] = {}  # by blob
        self._last: tuple[tuple[object, ...], Project] | None = None
        self._releases = self._tags()

    def on(self, moment: datetime) -> Snapshot:
        """A moment without a time zone is in UTC."""
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        releases = [it for it in self._releases if it.date and it.date <= moment]
        before = f"--before={moment.isoformat(timespec='seconds')}"
        commit = self._git("rev-list", "-1", "--first-parent", before, "HEAD").decode().strip()
        if not commit:
            return Snapshot("", {}, [], releases)
        listing = self._git("ls-tree", "-rz", commit).decode(errors="replace").split("\0")[:-1]
        rows = (row.split("\t", 1) for row in listing)
        blobs = {path: about.split()[2] for about, path in rows if about.startswith("100")}
        self._read({blob for path, blob in blobs.items() if kind_of(path)})
        sizes = [
            (path, len(self._texts[blob].encode())) for path, blob in blobs.items() if blob in self._texts
        ]
        files = {path: self._texts[blobs[path]] for path in wanted(sizes, MAX_FILES)}
        return Snapshot(commit, files, list(blobs), releases)

    def knowledge(self, moment: datetime) -> Project:
        """Built again only when a file that it reads has changed, or a release has come out."""
        then = self.on(moment)
        state = (then.files, then.releases)
        if not self._last or self._last[0] != state:
            prefix = f"https://github.com/{self._repo}/blob/{then.commit}" if self._repo else ""
            name = self._repo.rpartition("/")[2]
            self._last = state, Project(then.files, then.releases, prefix, name=name, tree=then.tree)
        return self._last[1]

    def _tags(self) -> list[Release]:
        """Git does not hold a forge's release notes: an annotated tag's message stands for them."""
        fields = "%(refname:strip=2)%00%(creatordate:unix)%00%(objecttype)%00%(contents:body)%00%01"
        listing = self._git("for-each-ref", "--sort=creatordate", f"--format={fields}", "refs/tags")
        rows = (row.split("\0")[:4] for row in listing.decode(errors="replace").split("\1\n")[:-1])
        return [
            Release(
                tag,
                datetime.fromtimestamp(int(date), UTC),
                notes if kind == "tag" else "",
                f"https://github.com/{self._repo}/releases/tag/{tag}" if self._repo else "",
            )
            for tag, date, kind, notes in rows
            if date
        ]

    def _read(self, blobs: set[str]) -> None:
        self._texts = {blob: text for blob, text in self._texts.items() if blob in blobs}
        new = sorted(blobs - self._texts.keys())
        output, at = self._git("cat-file", "--batch", given="".join(f"{it}\n" for it in new)), 0
        for blob in new:
            start = output.index(b"\n", at) + 1
            size, at = output[at:start].split()[-1], start
            if size.isdigit():  # a partial copy lacks some blobs
                self._texts[blob] = output[start : start + int(size)].decode(errors="replace")
                at += int(size) + 1

    def _git(self, *arguments: str, given: str = "") -> bytes:
        command = ["git", "-C", str(self._git_dir), *arguments]
        return subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, check=True).stdout


if __name__ == "__main__":
    then = History(Path(sys.argv[1])).on(datetime.fromisoformat(sys.argv[2]))
    print(then.commit, *then.files, *(it.tag for it in then.releases), sep="\n")
