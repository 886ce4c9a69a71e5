"""What a reporter wrote into the project's form."""

import re
from collections.abc import Iterable, Iterator

from bot.project.pages.lines import without_comments
from bot.project.profile.labels import MAX_TEXT, key, labelled
from bot.project.profile.names import asks_version, initials, naming
from bot.project.profile.profile import Profile
from bot.project.releases.release import VERSION

_NUMBER = re.compile(rf"(?<![\d.])(?<![a-uw-z]){VERSION}(?!\d)")
_REVISION = re.compile(
    r"\W{0,3}(?:latest |commit )?(master|main|develop|nightly|(?=[a-f]*\d)[0-9a-f]{7,40})\b"
)
_EXAMPLE = re.compile(r"[\[(](?:e\.? ?g|for example|例如)[^\[\]()]{0,80}[\])]")
_OF_ANOTHER = re.compile(
    r"(?:python|cuda|cudnn|torch|tensorflow|\btf|keras|paddle|numpy|ubuntu|debian|centos|windows|\bwin"
    r"|os|os ?x|linux|conda|driver|ffmpeg|gcc|napari|sur|catalina|mojave|monterey|sierra)"
    r"(?:-gpu)?(?:\W|_|version|is|v){0,12}$"
)
_PRINTED = re.compile(r"(?:version|out|output)\b")
_BETWEEN = r"""[ \t:=*`'"_.(\[,-]|is|v(?=\d)"""
_NOTHING = ("", "no response")


def stated_version(body: str, profile: Profile | None = None, names: Iterable[str] = ()) -> str | None:
    """The project's version, branch or commit, from its field.

    Without a profile the field is known by its label: one of `names` and "version", or "Version" alone.
    """
    profile = profile or Profile()
    known = [*profile.names, *names]
    known += [initials(it) for it in known]
    name = naming(*known)
    defaults = {key(it.label): key(it.default) for form in profile.forms for it in form}
    named = rf"{name}(?:{_BETWEEN}|ver[a-z]{{0,5}}|release|版本){{0,20}}+({VERSION})(?!\d)"
    for label, value in _version_fields(body, profile, known):
        if key(value) == defaults.get(key(label)):
            continue
        value = _EXAMPLE.sub("", value[:1000].lower())
        if found := re.search(named, value):
            return found[1].rstrip("-.")
        if version := _first_version(value):
            return version
    # A template's line that has lost its colon, or has become part of a sentence.
    text = _EXAMPLE.sub("", without_comments(body[:MAX_TEXT]).lower())
    if " version" not in text:
        return None
    line = re.search(rf"{name} version(?:{_BETWEEN}){{1,9}}+({VERSION})(?!\d)", text)
    return line[1].rstrip("-.") if line else None


def empty_fields(body: str, profile: Profile) -> list[str]:
    """The required fields that were left empty or as they came, of the form that the report follows."""
    filled = {key(it.label): key(it.value) for it in labelled(body)}
    form = max(profile.forms, key=lambda form: sum(key(it.label) in filled for it in form), default=())
    shown = [it for it in form if key(it.label) in filled]
    if 2 * len(shown) < len(form):
        return []
    labels = {key(it.label) for it in form}
    written = _under_labels(body, labels)
    return [
        it.label
        for it in shown
        if it.required and written.get(key(it.label), filled[key(it.label)]) in (*_NOTHING, key(it.default))
    ]


def _under_labels(body: str, labels: set[str]) -> dict[str, str]:
    """A heading of the reporter's own is part of the field that it stands in."""
    written: dict[str, list[str]] = {}
    under: list[str] = []
    for it in labelled(body):
        if it.is_heading and key(it.label) in labels:
            under = written.setdefault(key(it.label), [])
            under.append(it.value)
        elif it.is_heading:
            under.append(it.label)
    return {label: key(" ".join(parts)) for label, parts in written.items()}


def _version_fields(body: str, profile: Profile, names: list[str]) -> Iterator[tuple[str, str]]:
    """The surest first."""
    name, field = re.compile(naming(*names)), key(profile.version_field or "")
    ranked = []
    for at, it in enumerate(labelled(body)):
        label = key(it.label)
        rank = 2 if field and label == field else asks_version(label, names)
        if rank == 1 and not it.is_heading:  # `Version:` is also in any package's description
            rank = 0
        if not it.is_heading and name.fullmatch(label) and len(it.value) < 60:
            rank = 1
        if rank:
            ranked.append((-rank, it.is_heading, at, it.label, it.value))
    return ((label, value) for *_, label, value in sorted(ranked))


def _first_version(value: str) -> str | None:
    for line in [it for it in value.splitlines() if it][:6]:
        label, colon, _ = line.partition(":")
        if colon and not _NUMBER.search(label) and not _PRINTED.match(key(label)):
            continue  # another thing's line
        for found in _NUMBER.finditer(line):
            if not _OF_ANOTHER.search(line[max(0, found.start() - 30) : found.start()]):
                return found[0].rstrip("-.")
    revision = _REVISION.match(value)
    return revision[1] if revision else None
