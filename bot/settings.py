"""A repository's settings: the content of .github/issue-medic.yml. The descriptions reach editors."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from bot.domain.categories import Category
from bot.domain.evidence import Framework, Language
from bot.project.profile import Profile
from bot.project.profile.forms import Field as FormField
from bot.rules.schema import LabelName, Pattern, QuestionSpec, Rule, Slug, Strict

Probability = Annotated[float, Field(ge=0, le=1)]
Mention = Annotated[str, Field(pattern=r"^@?[A-Za-z0-9][\w.-]*(/[\w.-]+)?$")]
Release = Annotated[str, Field(pattern=r"^v?\d+(\.\d+)*$")]


class Thresholds(Strict):
    label: Probability = Field(0.8, description="The confidence that a category's label needs.")
    advice: Probability = Field(0.75, description="The confidence that advice needs when no rule matched.")
    comment: Probability = Field(0.6, description="The chance of helping that a comment needs.")


class Project(Strict):
    name: str | None = Field(None, description="As reporters write it. Default: the repository's name.")
    aliases: tuple[str, ...] | None = Field(None, description="Other names that reporters use for it.")
    packages: tuple[str, ...] | None = Field(None, description="The packages whose frames are its own.")
    framework: Framework | None = Field(None, description="Assumed where a report names none.")
    is_ml: bool | None = Field(
        None, description="False leaves out questions on frameworks, GPUs and training."
    )
    version_field: str | None = Field(None, description="The label of the form's field for its version.")
    required_fields: tuple[str, ...] | None = Field(
        None, description="The labels of fields that must be filled."
    )
    version_command: str | None = Field(None, description="A command that prints the project's version.")
    oldest_version: Release | None = Field(None, description="An older version gets one line of advice.")

    def over(self, found: Profile) -> Profile:
        """The profile that the repository's files give, with what is set here in place of each part."""
        given = self.model_dump(exclude={"oldest_version", "required_fields"}, exclude_none=True)
        given |= {
            name: tuple(it.lower() for it in given[name]) for name in given.keys() & {"aliases", "packages"}
        }
        if self.required_fields is not None:
            given["forms"] = (tuple(FormField(label, required=True) for label in self.required_fields),)
        return replace(found, **given)


class Ignore(Strict):
    authors: tuple[str, ...] = Field((), description="Logins whose comments are not answers.")
    patterns: tuple[Pattern, ...] = Field((), description="RE2 patterns of canned comments.")


class Skip(Strict):
    labels: tuple[str, ...] = Field((), description="Issues with one of these labels.")
    authors: tuple[str, ...] = Field((), description="Issues opened by these logins.")
    titles: tuple[Pattern, ...] = Field((), description="Issues whose title matches one of these patterns.")
    maintainers: bool = Field(False, description="Issues that a maintainer opened.")


class OwnRules(Strict):
    add: tuple[Rule, ...] = Field((), description="The repository's own rules.")
    questions: tuple[QuestionSpec, ...] = Field((), description="Questions for its rules and for `ask`.")
    disable: tuple[Slug, ...] = Field((), description="Ids of shipped rules to switch off.")

    def puts_first(self, rule: Rule) -> bool:
        """Before every shipped rule, and without asking the ranker."""
        return not rule.general and any(it.id == rule.id for it in self.add)


class Settings(Strict):
    format: Literal[1] = Field(1, description="The version of this file's format.")
    mode: Literal["comment", "labels-only", "on-command", "dry-run"] = Field(
        "comment", description="What the bot does without being asked."
    )
    language: Language | Literal["auto"] = Field("auto", description="`auto` follows the reporter.")
    labels: dict[Literal[Category, "needs-info", "possible-regression", "likely-bug"], LabelName | None] = (
        Field({}, description="Other names for the bot's labels; null switches one off.")
    )
    thresholds: Thresholds = Thresholds()
    project: Project = Project()
    ask: dict[Category, tuple[Slug, ...]] = Field({}, description="Question ids per category, in order.")
    mention: dict[Category, tuple[Mention, ...]] = Field({}, description="Users or teams per category.")
    maintainers: tuple[str, ...] = Field((), description="Logins that count as maintainers without a role.")
    ignore: Ignore = Field(Ignore(), description="Comments to treat as if they were not there.")
    skip: Skip = Field(Skip(), description="Issues to leave alone until a command.")
    rules: OwnRules = OwnRules()
    llm: Literal["never", "on-command", "always"] = Field(
        "never", description="When the operator's language model is asked for a second opinion."
    )
    digest: bool = Field(False, description="Keep one issue up to date with the weekly digest.")
