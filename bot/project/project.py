"""All that a repository's files and releases say, read once and asked often."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.domain.answer import Answer
from bot.domain.evidence import Evidence
from bot.project.files import MAX_BYTES, kind_of, too_big
from bot.project.pages.docs import Docs
from bot.project.pages.sections import Section, sections_of
from bot.project.profile.forms import Form, form_in
from bot.project.profile.packaging import Package, package_in
from bot.project.profile.profile import profile_of
from bot.project.query import Query
from bot.project.releases.entries import Entry, changelog_entries, release_entries
from bot.project.releases.history import History
from bot.project.releases.release import Fix, Release

MAX_ANSWERS = 3
MIN_LIKENESS = 0.4


class Problem(NamedTuple):
    path: str
    reason: str


class Project:
    def __init__(
        self,
        files: Mapping[str, str],
        releases: Sequence[Release] = (),
        link_prefix: str = "",
        *,
        name: str = "",
        tree: Iterable[str] = (),
        problems: Iterable[Problem] = (),
    ) -> None:
        """`link_prefix` is the address of the tree at a commit, such as `https://HOST/OWNER/NAME/blob/SHA`.

        `name` is the repository's, `tree` all its paths, and `problems` the files that could not be fetched.
        """
        self.problems = list(problems)
        sections: list[Section] = []
        entries: list[Entry] = []
        forms: list[Form] = []
        packaging: list[Package] = []
        readme = ""
        for path in sorted(files, key=lambda it: (it.count("/"), "bug" not in it.lower(), it)):
            try:
                match kind_of(path):
                    case "form":
                        forms.append(form_in(path, _checked(path, files[path])))
                    case "packaging":
                        packaging.append(package_in(path, _checked(path, files[path])))
                    case "changelog":
                        entries += changelog_entries(path, _checked(path, files[path]), link_prefix)
                    case "page":
                        text = _checked(path, files[path])
                        sections += sections_of(path, text)
                        readme += text if path.lower().startswith("readme") else ""
            except ValueError as error:
                self.problems.append(Problem(path, " ".join(str(error).split())[:200]))
            except RecursionError:
                self.problems.append(Problem(path, "nested too deep"))
        for release in releases:
            if len(release.notes) > MAX_BYTES["page"]:
                self.problems.append(Problem(release.tag, "its notes are too long"))
            else:
                entries += release_entries(release)
        self.profile = profile_of(name, packaging, forms, [*tree, *files], readme)
        self._docs = Docs(sections, link_prefix)
        self._history = History(entries, releases)

    def answers(self, evidence: Evidence, fixes: Iterable[Fix] = ()) -> list[Answer]:
        """Those with a real chance of helping, best first, and at most one release."""
        query = Query(evidence, (*self.profile.names, evidence.project))
        releases = self._history.answers(query, fixes, evidence.environment.project_version)
        found = [*self._docs.answers(query), *sorted(releases, key=_doubt)[:1]]
        best: list[Answer] = []
        for answer in sorted(found, key=_doubt):
            is_new = all(answer.source != it.source and answer.quote != it.quote for it in best)
            if is_new and answer.clues["likeness"] >= MIN_LIKENESS:
                best.append(answer)
        return best[:MAX_ANSWERS]


def _doubt(answer: Answer) -> float:
    return -answer.clues["likeness"]


def _checked(path: str, text: str) -> str:
    if reason := too_big(path, len(text)):
        raise ValueError(reason)
    if "\0" in text:
        raise ValueError("not text")
    return "\n".join(text.removeprefix("\ufeff").splitlines()).encode(errors="replace").decode()
