"""The digest as Markdown. Others' text is code in it, and its links leave no mention on their targets."""

from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot import markdown
from bot.digest import layout
from bot.digest.summary import Json

MAX_LENGTH = 60_000  # GitHub refuses a body of over 65,536 characters
SHOWN = (20, 8, 3)  # of each list: the most that fit

_TEMPLATES = Environment(
    loader=PackageLoader("bot.digest"), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(layout.HELPERS, span=markdown.span)


def as_markdown(digest: Json, *, as_issue: bool = False) -> str:
    return _render("digest.md.j2", digest, as_issue=as_issue, **layout.sections(digest))


def alert_comment(alerts: list[Json], digest: Json) -> str:
    return _render("alert.md.j2", digest, alerts=alerts)


def _render(template: str, digest: Json, **context: object) -> str:
    for shown in SHOWN:
        context |= {"digest": digest, "link": partial(_link, digest), "shown": shown}
        text = _TEMPLATES.get_template(template).render(context).strip()
        if len(text) <= MAX_LENGTH:
            break
    return text


def _link(digest: Json, issue: Json) -> str:
    """In a span, since a bare #12 is itself a mention."""
    return markdown.link(markdown.span(layout.name_of(issue, digest)), issue["url"])
