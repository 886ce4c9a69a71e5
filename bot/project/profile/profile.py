"""A project's profile, put together from its packaging, its tree, its forms and its README."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.domain.evidence import Framework
from bot.project.profile.forms import Field, Form
from bot.project.profile.labels import key
from bot.project.profile.names import asks_version, initials
from bot.project.profile.packaging import Package

FRAMEWORKS: dict[Framework, re.Pattern[str]] = {
    "paddle": re.compile(r"paddlepaddle(?:-gpu)?|paddle(?:nlp|ocr|x|slim|hub|speech)"),
    "pytorch": re.compile(r"(?:py)?torch(?:vision|audio)?|(?:pytorch-)?lightning|timm"),
    "tensorflow": re.compile(r"tensorflow(?:-gpu|-cpu|-macos)?|tf-(?:slim|keras|nightly)|keras"),
}
_ML_PACKAGE = re.compile(
    r"scikit-learn|jax|flax|mxnet.*|onnx.*|transformers|xgboost|lightgbm|openai|tensorrt|vllm"
)
_ML_WORDS = re.compile(
    r"\b(?:(?:machine|deep|reinforcement)[- ]learning|neural net|pre-?trained|llms?\b|language model|pytorch"
    r"|tensorflow|paddlepaddle|cuda|onnx|ncnn|gguf|keras|scikit-learn|fine-?tun)|深度学习|机器学习|神经网络|预训练|大模型|飞桨",
    re.ASCII,
)
_PACKAGE = re.compile(r"(?:src/|python/|lib/)?([A-Za-z]\w{1,60})/__init__\.py", re.ASCII)
# A reporter's own code has folders of these names too.
_ANYONES = re.compile(
    r"(?:test|example|doc|script|tool|util|model|dataset|config|benchmark|demo|app|application|module|lib|layer|net|network"
    r"|tutorial|experiment|pipeline|helper)s?|src|data|core|common|dev|api|testing|deploy|train|python|third_party"
)
_COMMAND = re.compile(r"`([A-Za-z][\w.-]{0,40} (?:--version|-V|version))`", re.ASCII)


@dataclass(frozen=True)
class Profile:
    name: str = ""
    aliases: tuple[str, ...] = ()  # in lower case, as are the packages
    framework: Framework | None = None  # None too for a project that runs on several
    is_ml: bool | None = None  # None when no file tells
    packages: tuple[str, ...] = ()
    version_command: str | None = None
    version_field: str | None = None
    forms: tuple[Form, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(it for it in (self.name, *self.aliases, *self.packages) if it)

    @property
    def required_fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(it.label for form in self.forms for it in form if it.required))


def profile_of(
    name: str, packaging: Sequence[Package], forms: Sequence[Form], tree: Iterable[str], readme: str
) -> Profile:
    published = next((it.name for it in packaging if it.name), "")
    name, readme = name or published, readme.lower()
    folders = {found[1].lower() for path in tree if (found := _PACKAGE.fullmatch(path))}
    packages = {it for it in folders if not _ANYONES.fullmatch(it)} or {published.lower().replace("-", "_")}
    fields = [it for form in forms for it in form]
    short, written = initials(name), " ".join([readme, *(f"{it.hint} {it.default}".lower() for it in fields)])
    aliases = {published.lower(), short if re.search(rf"\b{short}\b", written) else ""} - {name.lower(), ""}
    names = [name, *aliases, *packages]
    field = max(fields, key=lambda it: asks_version(key(it.label), names), default=None)
    field = field if field and asks_version(key(field.label), names) else None
    requires = {published.lower(), *(it for package in packaging for it in package.requires)}
    optional = {it for package in packaging for it in package.optional}
    extras = _frameworks(optional)  # one extra may serve a corner of the project; several are a choice
    frameworks = _frameworks(requires) or (extras if len(extras) > 1 else _frameworks_told(readme))
    uses_ml = frameworks or extras or any(map(_ML_PACKAGE.fullmatch, requires)) or _ML_WORDS.search(readme)
    return Profile(
        name,
        tuple(sorted(aliases)),
        frameworks[0] if len(frameworks) == 1 else None,
        True if uses_ml else False if len(readme) > 200 or published else None,
        tuple(sorted(packages - {""})),
        _version_command(field, published, bool(packaging)),
        field.label if field else None,
        tuple(forms),
    )


def _frameworks(packages: set[str]) -> list[Framework]:
    return [it for it, pattern in FRAMEWORKS.items() if any(map(pattern.fullmatch, packages))]


def _frameworks_told(readme: str) -> list[Framework]:
    """Many projects leave the framework out of their requirements, since its build depends on the machine."""
    counts = {it: readme.count(it) for it in FRAMEWORKS}
    return [it for it, count in counts.items() if count >= max(2, max(counts.values()) / 3)]


def _version_command(field: Field | None, published: str, is_python: bool) -> str | None:
    if field and (command := _COMMAND.search(field.hint)):
        return command[1]
    if published:
        return f"pip show {published}"
    return "git describe --tags --always" if is_python else None
