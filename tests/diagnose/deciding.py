"""A small catalogue, with a classifier and a ranker whose answers are given."""

from types import SimpleNamespace

from bot.diagnose import diagnose
from bot.diagnose.case import Case, Origin
from bot.diagnose.ranking.features import OWN_ESTIMATE
from bot.diagnose.ranking.ranker import Odds, Wording, log_odds
from bot.domain.evidence import Error, Evidence
from bot.extract.claims.failure import read_account
from bot.files.rules import shipped_catalogue
from bot.project import Profile
from bot.rules.matching import Catalogue
from bot.rules.schema import Rule
from bot.settings import Settings


def text(en, **fields):
    return {"en": en, "zh": f"中{en}", **fields}


def cause(name, **fields):
    return text(f"{name}.", id=name, **fields)


RULES = [
    Rule(
        id="oom",
        category="out-of-memory",
        match=[r"cannot allocate (?P<size>\d+)?"],
        meaning=text("Full"),
        detail=text("{{size}} wanted on {{gpu}}."),
        cause=[
            cause("batch", tried="batch", against=["batch_size=1"]),
            cause("flag", when={"framework": ["paddle"]}),
            cause("leak", whose="project", signs=["after \\d+ epochs"]),
        ],
        ask=["gpu-state"],
        sources=[
            "https://github.com/o/Other/issues/1",
            "https://github.com/o/Tool/issues/2",
            "https://docs.test/a",
        ],
    ),
    Rule(
        id="key",
        category="data",
        general=True,
        match=["KeyError"],
        meaning=text("Key"),
        cause=[cause("look")],
    ),
    Rule(
        id="pin",
        category="install",
        match=["too new"],
        meaning=text("Pin"),
        cause=[cause("pin")],
        gives_fix=True,
    ),
    Rule(
        id="absent",
        category="data",
        match=["no such file"],
        meaning=text("Absent"),
        cause=[cause("mount", when={"prose": ["docker"]}), cause("root", otherwise=True)],
    ),
    Rule(id="stuck", category="hang", on="prose", match=["stuck"], meaning=text("Stuck")),
    Rule(id="slow", category="performance", on="category", meaning=text("Slow"), cause=[cause("profile")]),
]
CATALOGUE = Catalogue(RULES, shipped_catalogue().questions.values())


def ranker(chances, fault):
    """Each candidate has an even chance, unless `chances` gives it another."""
    names = {"?": "question: record of {}", "!": "bug: always"}
    weights = {
        names.get(name[0], "cause: record of {}").format(name.lstrip("?")): log_odds(chance)
        for name, chance in chances.items()
    }
    return SimpleNamespace(
        wording=lambda _: Wording(0, 0, 0),
        fault=Odds({"always": log_odds(fault)}),
        fault_threshold=0.75,
        candidate=Odds(weights | {"answer: likeness": 1, OWN_ESTIMATE: 1}),
        comment=Odds({f"first {kind}": 1 for kind in ("cause", "bug", "question", "answer")}),
    )


def run(category, error=None, chances=None, *, confidence=0.9, fault=0.1, settings=None, **given):
    """`given` are fields of the evidence, and of its origin, `correction` and `asked`."""
    model = SimpleNamespace(predict=lambda _: {"unclear": 1 - confidence, category: confidence}, chosen=list)
    correction, issue, asked = given.pop("correction", None), given.pop("issue", ""), given.pop("asked", ())
    empty, answers = given.pop("empty_fields", ()), given.pop("answers", ())
    fields = {"title": "", "prose": "I train.", "log": "", "language": "en", "project": "Tool"} | given
    error = Error(error) if isinstance(error, str) else error
    evidence = Evidence(**fields, error=error, account=read_account(fields["prose"].lower()))
    profile = Settings(**settings or {}).project.over(Profile())
    origin = Origin(issue, profile=profile, empty_fields=empty, answers=answers)
    case = Case.of(evidence, Settings(**settings or {}), CATALOGUE, model, correction, origin)
    return diagnose(case, ranker(chances or {}, fault), asked=asked)


def advised(diagnosis):
    return [it.text.rstrip(".") for it in diagnosis.advice.causes] if diagnosis.advice else None


def asked(diagnosis):
    return [question.id for question in diagnosis.questions]
