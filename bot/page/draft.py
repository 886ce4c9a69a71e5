"""The issue to file if the page did not help, and the address that opens it filled in."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from urllib.parse import quote, urlencode

from bot.domain.evidence import Evidence, Language
from bot.markdown import fence, span
from bot.page.issue_form import IssueForm, Part
from bot.page.site import Site
from bot.page.words import words

MAX_ADDRESS = 7500  # servers refuse about 8 KB
MAX_TITLE = 120
MAX_DESCRIPTION = 2000
LAST_LINES = 12  # of a log with no error in it
WIDTH = 500
FRAMEWORKS = {"paddle": "PaddlePaddle", "pytorch": "PyTorch", "tensorflow": "TensorFlow"}


@dataclass(frozen=True)
class Draft:
    language: Language
    title: str
    description: str
    log: tuple[str, ...]
    environment: tuple[tuple[str, str], ...]
    address: str = ""

    @property
    def body(self) -> str:
        return "\n\n".join(self._headed(part) for part, text in self._parts().items() if text)

    def query(self, form: IssueForm | None) -> dict[str, str]:
        if not form:
            return {"title": self.title, "body": self.body}
        filled = {part: form.boxes[part] for part, text in self._parts().items() if text}
        query = {"template": form.file, "title": form.title + self.title}
        for box in filled.values():
            parts = [part for part in filled if filled[part] is box]
            texts = self._parts(as_code=box.is_code)
            is_alone = box.is_code or not parts[1:]
            query[box.id] = "\n\n".join(texts[it] if is_alone else self._headed(it) for it in parts)
        return query

    def _parts(self, as_code: bool = False) -> dict[Part, str]:
        return {
            "description": self.description,
            "log": "\n".join(self.log) if as_code or not self.log else fence(self.log),
            "environment": "\n".join(
                f"{name}: {value}" if as_code else f"- {name}: {span(value, WIDTH)}"
                for name, value in self.environment
            ),
        }

    def _headed(self, part: Part) -> str:
        return f"### {words(self.language).headings[part]}\n\n{self._parts()[part]}"


def draft_of(evidence: Evidence, language: Language, site: Site) -> Draft:
    last_lines = tuple(_cut(it, WIDTH) for it in evidence.log.splitlines()[-LAST_LINES:])
    draft = Draft(
        language,
        _cut(evidence.title or evidence.key_line or evidence.prose.partition("\n")[0], MAX_TITLE),
        _cut(evidence.prose, MAX_DESCRIPTION),
        evidence.excerpt or last_lines,
        _environment(evidence, language),
    )
    if not site.url:
        return draft
    addresses = (
        f"{site.url}/issues/new?{urlencode(it.query(site.form), quote_via=quote)}"
        for it in _ever_shorter(draft, evidence.key_line or "")
    )
    # A visitor who is signed out is sent on with the whole address encoded once more.
    fitting = (it for it in addresses if len(quote(it, safe="")) <= MAX_ADDRESS)
    return replace(draft, address=next(fitting, f"{site.url}/issues/new/choose"))


def _environment(evidence: Evidence, language: Language) -> tuple[tuple[str, str], ...]:
    facts, names = asdict(evidence.environment), dict(words(language).facts)
    if framework := facts.pop("framework"):
        names["framework_version"] = FRAMEWORKS[framework]
    if evidence.project:
        names["project_version"] = evidence.project
    return tuple((names[key], value) for key, value in facts.items() if value)


def _ever_shorter(draft: Draft, error: str) -> Iterator[Draft]:
    """The description goes first, then the lines around the error, and last the error's own length."""
    yield draft
    while len(draft.description) > MAX_TITLE:
        draft = replace(draft, description=_cut(draft.description, len(draft.description) * 3 // 4))
        yield draft
    while draft.log[1:]:
        starts_with_error = bool(error) and error[:30] in draft.log[0]
        draft = replace(draft, log=draft.log[:-1] if starts_with_error else draft.log[1:])
        yield draft
    for width in (240, 120, 60, 30):
        yield replace(
            draft,
            description=_cut(draft.description, width),
            log=tuple(_cut(it, width) for it in draft.log),
            environment=tuple((name, _cut(value, width)) for name, value in draft.environment),
        )


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
