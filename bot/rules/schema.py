"""The format of a rule file. docs/rules.md explains each field."""

from typing import Annotated, Any, Literal

from packaging.specifiers import SpecifierSet
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from bot.domain.categories import Category
from bot.domain.evidence import Framework, Language, System
from bot.rules.patterns import compiled

TESTED = "tested"  # the context in which patterns are taken on trust


def _pattern(text: str, info: ValidationInfo) -> str:
    if info.context != TESTED:
        compiled(text)
    return text


def _versions(text: str) -> str:
    SpecifierSet(text)
    return text


Pattern = Annotated[str, AfterValidator(_pattern)]
Versions = Annotated[str, AfterValidator(_versions)]
Slug = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)]
LabelName = Annotated[str, Field(min_length=1, max_length=50)]

Scope = Literal["error", "log", "prose", "facts", "category"]
Whose = Literal["reporter", "project", "dependency", "nobody"]
Fact = Literal[
    "error",
    "in-project",
    "version-known",
    "loss-nan",
    "loss-exploded",
    "loss-zero",
    "finished",
    "several-workers",
    "regression",
    "likely-bug",
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Text(Strict):
    """In English, Chinese or both. One stands in for the other."""

    en: str = ""
    zh: str = ""

    def say(self, language: Language) -> str:
        return (self.zh if language == "zh" else self.en) or self.en or self.zh

    @model_validator(mode="after")
    def _has_words(self) -> "Text":
        if not (self.en + self.zh).strip():
            raise ValueError("needs a text in `en` or `zh`")
        return self


def _in_any_language(given: object) -> object:
    return {"en": given} if isinstance(given, str) else given


Words = Annotated[Text, BeforeValidator(_in_any_language, json_schema_input_type=Text | str)]


class Condition(Strict):
    """Everything that is set must hold."""

    framework: tuple[Framework | Literal["unknown"], ...] = ()
    os: tuple[System | Literal["unknown"], ...] = ()
    version: Versions | None = None
    project_version: Versions | None = None
    python: Versions | None = None
    facts: tuple[Fact, ...] = ()
    not_facts: tuple[Fact, ...] = ()
    text: tuple[Pattern, ...] = ()
    not_text: tuple[Pattern, ...] = ()
    error: tuple[Pattern, ...] = ()
    not_error: tuple[Pattern, ...] = ()
    prose: tuple[Pattern, ...] = ()
    not_prose: tuple[Pattern, ...] = ()
    title: tuple[Pattern, ...] = ()
    values: dict[str, Pattern] = {}
    equal: tuple[str, str] | None = None

    @property
    def is_pointed(self) -> bool:
        """Whether it takes the report's own words or values to hold, not only a platform."""
        return bool(self.text or self.error or self.prose or self.title or self.values or self.equal)

    @property
    def clues(self) -> int:
        """How many things the report must show."""
        shown = (self.facts, self.text, self.error, self.prose, self.title, self.values)
        return sum(map(len, shown)) + bool(self.framework)


class Cause(Text):
    id: Slug | None = None
    whose: Whose = "reporter"
    prior: Annotated[float, Field(ge=0, le=1)] = 0.5
    when: Condition | None = None
    signs: tuple[Pattern, ...] = ()
    against: tuple[Pattern, ...] = ()
    tried: Pattern | None = None
    otherwise: bool = False
    example: str | None = None


class QuestionSpec(Text):
    id: Slug
    command: dict[Framework | Literal["any"], str] = {}
    when: Condition | None = None
    answered: Pattern | None = None


class Rule(Strict):
    id: Slug
    category: Category = "unclear"
    on: Scope = "error"
    general: bool = False
    match: tuple[Pattern, ...] = ()
    capture: tuple[Pattern, ...] = ()
    when: Condition | None = None
    reply: Words | None = None
    meaning: Words = Field(default_factory=Text.model_construct)
    detail: Words | None = None
    cause: tuple[
        Annotated[Cause, BeforeValidator(_in_any_language, json_schema_input_type=Cause | str)], ...
    ] = ()
    label: LabelName | None = None
    gives_fix: bool = False
    ask: tuple[Slug, ...] = ()
    sources: tuple[Annotated[str, Field(pattern=r"^https://[^\s<>()]+$")], ...] = ()
    examples: tuple[str, ...] = ()
    counterexamples: tuple[str, ...] = ()

    @property
    def has_category(self) -> bool:
        """A saved reply may leave it to the classifier."""
        return not self.reply or self.category != "unclear"

    @model_validator(mode="before")
    @classmethod
    def _reply_is_its_meaning(cls, given: Any) -> Any:
        return (
            {"meaning": given["reply"], **given} if isinstance(given, dict) and given.get("reply") else given
        )

    @model_validator(mode="after")
    def _says_something(self) -> "Rule":
        if not self.reply and (missing := {"category", "meaning"} - self.model_fields_set):
            raise ValueError(f"a rule without a `reply` needs `{min(missing)}`")
        if self.reply and (self.cause or self.detail):
            raise ValueError("a rule has a `reply`, or else `detail` and `cause`")
        if self.reply and (self.general or self.on == "category"):
            raise ValueError('a `reply` is always given, so its rule cannot be `general` or on "category"')
        return self

    @model_validator(mode="after")
    def _has_a_trigger(self) -> "Rule":
        if (self.on in ("facts", "category")) == bool(self.match):
            raise ValueError('`match` is needed on "error", "log" and "prose", and only there')
        if self.on == "facts" and not (self.when and self.when.facts):
            raise ValueError('a rule on "facts" needs `when.facts`')
        return self


class RuleFile(Strict):
    format: Literal[1, 2]
    rule: tuple[Rule, ...] = ()
    question: tuple[QuestionSpec, ...] = ()
    retired: tuple[Slug, ...] = ()  # ids of rules that have gone, which settings may still disable
