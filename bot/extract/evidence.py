"""Put the parts of the evidence together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.domain.evidence import Evidence, Signal
from bot.domain.thread import Report
from bot.extract.claims import signals
from bot.extract.claims.changes import speaks_of_changes, starts_from_stock
from bot.extract.claims.failure import read_account
from bot.extract.claims.regression import find_regression
from bot.extract.claims.solved import is_self_solved
from bot.extract.environment.machine import find_environment
from bot.extract.environment.project import Project
from bot.extract.environment.reproduction import find_command, has_code_or_steps, names_what_ran
from bot.extract.errors.excerpt import make_excerpt
from bot.extract.errors.root import find_errors
from bot.extract.errors.shadowing import shadowing_file
from bot.extract.patterns import regex
from bot.extract.text.cleaning import clean, links_image, without_comments, without_markup
from bot.extract.text.lines import Kind, Text, read_log, read_markdown, with_english_as_log
from bot.extract.text.packages import with_packages_apart
from bot.extract.text.prose import language_of, prose_of
from bot.extract.text.redaction import redact_and_tell
from bot.extract.training_log import read_progress, read_steps

OPENING = 4000  # characters
MAX_TITLE = 1000
TITLE_TAG = regex(r"^(?i:\[(?:bug|question|help|usage|installation)\]:?|bug:) *")
FINISH_LINES = 12  # a log that says it has finished says so this close above the error


@dataclass
class Redactor:
    found_secret: bool = False

    def text(self, raw: str | None) -> str:
        text, has_secret = redact_and_tell(clean(raw or ""))
        self.found_secret |= has_secret
        return text

    def report(self, raw: Report) -> Report:
        self.found_secret |= any(it.had_secret for it in raw.attachments)
        return replace(
            raw,
            title=" ".join(self.text(raw.title).split())[:MAX_TITLE],
            body=self.text(raw.body),
            replies=tuple(map(self.text, raw.replies)),
            attachments=tuple(
                replace(it, name=self.text(it.name), text=self.text(it.text))
                for it in raw.attachments
                if it.text
            ),
        )


def _read(markdown: str) -> Text:
    return with_packages_apart(read_markdown(without_markup(without_comments(markdown))))


def _body_and_files(report: Report) -> tuple[Text, list[Text]]:
    match report.attachments:
        case [shot] if shot.from_image and not report.body.strip():  # the screenshot is the whole report
            return replace(_read(shot.text or ""), source=shot.name, from_image=True), []
    files = (read_log(it.text or "", it.name, it.from_image) for it in report.attachments)
    return _read(report.body), list(map(with_packages_apart, files))


def _lower(*texts: Text) -> str:
    return "\n".join("\n".join(text.lines) for text in texts).lower()


def extract(report: Report, *, packages: Iterable[str] = (), aliases: Iterable[str] = ()) -> Evidence:
    """What a report shows. Secrets are masked first, and nothing after that sees the raw text.

    `packages` and `aliases` are the project's, where they differ from its name.
    """
    redactor = Redactor()
    report = redactor.report(report)
    project = Project.of(report, packages, aliases)

    title = Text([TITLE_TAG.sub("", report.title)], [Kind.TITLE])
    body, files = _body_and_files(report)
    replies = [_read(reply) for reply in report.replies]
    prose = prose_of([body, *replies])
    language = language_of(report.title, prose)
    if language == "zh":
        body = with_english_as_log(body)
        prose = prose_of([body, *replies])
    texts = [body, *files, *replies]
    said = f"{report.title}\n{prose}".lower()
    log = [line for text in texts for line in text.of_kind(Kind.LOG)]

    errors = find_errors(title, [body, *files], replies, said, project)
    root = errors[0] if errors else None
    steps = read_steps(log)
    progress = read_progress(texts, log, steps, said, root[1].above(FINISH_LINES) if root else [])
    environment = find_environment(
        said="\n".join((said, *body.of_kind(Kind.FIELD))).lower(),
        text=_lower(title, body, *files),
        replies=[_lower(reply) for reply in replies],
        project=project,
        command=find_command([*texts, title]),
    )
    installed = (environment.framework_version, environment.project_version)
    regression = find_regression(said, installed, project.names)
    if regression:
        environment = regression.corrected(environment, project)
    holds: dict[Signal, object] = {
        "regression": regression,
        "likely-bug": signals.is_likely_bug(said, has_failed=bool(root)),
        "self-solved": is_self_solved(said),
    }
    error = root[0] if root else None
    changed = speaks_of_changes(said)
    return Evidence(
        title=report.title,
        prose=prose,
        log="\n".join(log),
        language=language,
        error=error,
        other_errors=tuple(other for other, _ in errors[1:]),
        excerpt=make_excerpt(root, progress, steps, said),
        environment=environment,
        progress=progress,
        account=read_account(said),
        signals=tuple(signal for signal, held in holds.items() if held),
        worked_in=regression.worked_in if regression else None,
        fails_in=regression.fails_in if regression else None,
        has_reproduction=bool(environment.command)
        or any(map(has_code_or_steps, (body, *replies)))
        or names_what_ran(said, (body, *replies), error),
        has_image=any(map(links_image, (report.body, *report.replies))),
        has_secret=redactor.found_secret,
        no_more_logs=signals.has_no_more_logs(said),
        project=report.project or report.repo.rpartition("/")[2],
        packages="\n".join(line for text in texts for line in text.of_kind(Kind.PACKAGES)),
        ran_stock=not changed and starts_from_stock(said, environment.command, error, project),
        changed_things=changed,
        shadowed=shadowing_file(error, project) if error else None,
        opening=report.body[:OPENING],
    )
