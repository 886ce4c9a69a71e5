"""The sections of the docs that answer a report's error or its symptom."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from bot.domain.answer import Answer
from bot.project.files import TROUBLE
from bot.project.index import Index
from bot.project.pages.quotes import MAX_CHARACTERS, REMEDY, quote_from
from bot.project.pages.sections import CODE, Section
from bot.project.query import FAILS, QUOTED, Query
from bot.project.terms import is_chinese, terms


def address(prefix: str, path: str, anchor: str) -> str:
    """Offline, the path as it is written."""
    place = f"{prefix.rstrip('/')}/{quote(path)}" if prefix else path
    return f"{place}#{anchor}" if anchor else place


class Docs:
    def __init__(self, sections: Sequence[Section], link_prefix: str) -> None:
        self._sections, self._prefix = sections, link_prefix
        self._index = Index((it.title, it.text) for it in sections)

    def answers(self, query: Query) -> Iterator[Answer]:
        for at in self._index.nearest(query.error_terms, query.title):
            if answer := self._answer(self._sections[at], query):
                yield answer

    def _answer(self, section: Section, query: Query) -> Answer | None:
        lines = section.text.split("\n")
        in_heading = query.error_in(section.title)
        in_text, place = max((query.error_in(line), -at) for at, line in enumerate(lines))
        symptom = query.symptom_in(section.title, self._index)
        if max(in_heading, in_text) < QUOTED and max(symptom["symptom"], symptom["heading_in_error"]) < 0.4:
            return None
        shown = _after_error(lines, -place) if in_text >= QUOTED else _after_log(lines)
        if not (text := quote_from(shown)) or len(terms(text)) < 2:
            return None
        prose = [it for it in lines[max(0, -place - 12) : 4 - place] if not it.startswith(CODE)]
        clues = {
            "error_in_heading": in_heading,
            "error_in_text": in_text,
            **symptom,
            "title_in_text": self._index.share(query.title, terms(f"{section.title} {section.text}")),
            "heading_in_log": self._index.share(terms(section.title), query.printed),
            "error_as_code": query.error_in(_code_in(lines[-place])),
            "heading_is_error": float(_names_a_failure(section.title)),
            "tells_of_trouble": float(bool(FAILS.search(" ".join([section.title, *prose])))),
            "quote_length": len(text) / MAX_CHARACTERS,
            "faq": float(section.is_faq),
            "remedy": float(bool(REMEDY.search(text))),
            "has_code": float(any(it.startswith(CODE) for it in shown[:6])),
            "same_language": float(is_chinese(text) == query.is_chinese),
            **query.clues,
        }
        clues["likeness"] = _likeness(clues)
        return Answer(
            "docs", address(self._prefix, section.path, section.anchor), section.path, text, clues=clues
        )


def _names_a_failure(heading: str) -> bool:
    """One in particular, as "Common errors" does not."""
    return bool(FAILS.search(heading) and terms(heading) and not TROUBLE.search(heading))


def _code_in(line: str) -> str:
    return line if line.startswith(CODE) else " ".join(line.split("`")[1::2])


def _after_error(lines: list[str], place: int) -> list[str]:
    """The reporter has seen the error. What follows it answers, or else the sentence that brought it in."""
    if not lines[place].startswith(CODE) and len(terms(lines[place])) > 12 and REMEDY.search(lines[place]):
        return lines[place:]
    prose = [at for at, line in enumerate(lines) if not line.startswith(CODE)]
    if not lines[place].startswith(CODE) and place + 1 < len(lines):
        return lines[place + 1 :]
    after = next((at for at in prose if at > place), None)
    if after is not None:
        return lines[after:]
    return lines[max((at for at in prose if at <= place), default=0) :]


def _after_log(lines: list[str]) -> list[str]:
    """An answer often opens by showing the failure."""
    start = next((at for at, line in enumerate(lines) if not line.startswith(CODE)), 0)
    return lines[start:] if FAILS.search(" ".join(lines[:start])) else lines


def _likeness(clue: dict[str, float]) -> float:
    in_text = clue["error_in_text"] * (0.9 if clue["faq"] else 0.7 if clue["tells_of_trouble"] else 0.3)
    in_text *= 1 if clue["faq"] or clue["error_as_code"] >= QUOTED else 0.7
    if clue["heading_is_error"]:  # the line may be one that many failures print, under another's heading
        in_text *= 0.2 + 0.8 * min(1, 1.5 * clue["heading_in_log"])
    is_quoted = max(clue["error_in_heading"], clue["error_in_text"]) >= QUOTED
    by_error = max(0.95 * clue["error_in_heading"], in_text) if is_quoted else 0
    if clue["faq"] and clue["heading_in_error"] >= QUOTED:  # the heading is the heart of a longer message
        by_error = max(by_error, 0.8 * clue["heading_in_error"])
    by_error *= (1 if clue["remedy"] else 0.75) * (1 - 0.2 * clue["common_error"])
    by_error *= 1 - 0.4 * clue["only_warning"]
    by_symptom = clue["symptom"] * (0.95 if clue["faq"] else 0.7 if clue["asks_how"] else 0.3)
    by_symptom *= 1 if clue["faq"] or clue["remedy"] or clue["has_code"] else 0.6
    if clue["has_error"]:  # a page on the same topic seldom explains an error that it does not name
        by_symptom *= 0.6 + 0.35 * clue["heading_is_error"] if clue["faq"] else 0.4
    return max(by_error, by_symptom) * (1 if clue["same_language"] else 0.9)
