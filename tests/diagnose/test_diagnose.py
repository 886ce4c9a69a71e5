"""How rules, classifier and evidence combine, on a small catalogue and a classifier whose answer is given."""

from types import SimpleNamespace

import pytest

from bot.diagnose import diagnose
from bot.domain.evidence import Environment, Error, Evidence
from bot.extract.claims.failure import read_account
from bot.files.rules import shipped_catalogue
from bot.rules.matching import Catalogue
from bot.rules.schema import Rule
from bot.settings import Settings


def text(en, **fields):
    return {"en": en, "zh": f"中{en}", **fields}


RULES = [
    Rule(
        id="oom",
        category="out-of-memory",
        match=[r"cannot allocate (?P<size>\d+)?"],
        meaning=text("Full"),
        detail=text("{{size}} wanted on {{gpu}}."),
        cause=[
            text("Lower the batch.", tried="batch"),
            text("Set a Paddle flag.", when={"framework": ["paddle"]}),
        ],
    ),
    Rule(
        id="key",
        category="data",
        general=True,
        match=["KeyError"],
        meaning=text("Key"),
        cause=[text("Look.")],
    ),
    Rule(
        id="pin",
        category="install",
        match=["too new"],
        meaning=text("Pin"),
        cause=[text("Pin.")],
        gives_fix=True,
    ),
    Rule(
        id="absent",
        category="data",
        match=["no such file"],
        meaning=text("Absent"),
        cause=[
            text("Shorten the path.", when={"os": ["windows"]}),
            text("Mount it.", when={"prose": ["docker"]}),
            text("Check the root.", otherwise=True),
            text("Check the case.", otherwise=True, when={"error": ["JPG"]}),
            text("Check the list.", otherwise=True),
        ],
    ),
    Rule(
        id="voc-key",
        category="data",
        match=["KeyError"],
        meaning=text("Class"),
        cause=[text("List it.", when={"prose": ["voc"]}, tried="listed")],
    ),
    Rule(id="noise", category="benign", match=["leaked"], meaning=text("Harmless")),
    Rule(id="slow", category="performance", on="category", meaning=text("Slow"), cause=[text("Profile.")]),
]
CATALOGUE = Catalogue(RULES, shipped_catalogue().questions.values())


def run(
    category, message=None, confidence=0.9, rival="other-failure", settings=None, correction=None, **evidence
):
    model = SimpleNamespace(predict=lambda _: {rival: 1 - confidence, category: confidence}, chosen=list)
    fields = {
        "title": "",
        "prose": "I train.",
        "log": "",
        "language": "en",
        "project": "Tool",
        "error": message and Error(message),
    } | evidence
    return diagnose(
        Evidence(**fields, account=read_account(f"{fields['title']}\n{fields['prose']}".lower())),
        Settings(**settings or {}),
        CATALOGUE,
        model,
        correction=correction,
    )


def asked(diagnosis):
    return [question.id for question in diagnosis.questions]


def test_advice_has_the_values_and_only_the_causes_that_fit():
    advice = run(
        "out-of-memory", "cannot allocate 12", environment=Environment("pytorch", gpu="RTX 3090")
    ).advice
    assert (advice.detail, advice.causes) == ("12 wanted on `RTX 3090`.", ("Lower the batch.",))


def test_a_sentence_without_its_value_is_left_out():
    assert run("out-of-memory", "cannot allocate 12").advice.detail is None


def test_stock_causes_yield_to_one_that_the_report_points_to():
    stock = ("Check the root.", "Check the case.", "Check the list.")
    assert run("data", "no such file a.JPG").advice.causes == stock
    on_windows = run("data", "no such file a.JPG", environment=Environment(os="windows"))
    assert on_windows.advice.causes == ("Shorten the path.", *stock)
    assert run("data", "no such file a.JPG", prose="In Docker").advice.causes == ("Mount it.",)


def test_nothing_is_advised_that_the_reporter_has_tried():
    tried = {"prose": "I set the batch to 1"}
    paddle = run("out-of-memory", "cannot allocate ", environment=Environment("paddle"), **tried)
    assert paddle.advice.causes == ("Set a Paddle flag.",)
    assert run("out-of-memory", "cannot allocate ", **tried).advice is None


@pytest.mark.parametrize(
    ("category", "message", "rule"),
    [
        ("conversion", "cannot allocate 1", "oom"),
        ("data", "KeyError: 'a'", "key"),
        ("api-usage", "KeyError: 'a'", None),
        ("benign", "leaked", "noise"),
        ("native-crash", "leaked", None),
        ("not-a-failure", "cannot allocate 1", None),
        ("performance", None, "slow"),
    ],
)
def test_which_rule_may_speak(category, message, rule):
    advice = run(category, message).advice
    assert (advice and advice.rule) == rule


def test_only_a_specific_rule_speaks_of_a_side_error():
    assert run("data", "Error 7", other_errors=(Error("KeyError: 'a'"),)).advice is None
    assert run("install", "Error 7", other_errors=(Error("too new"),)).advice.rule == "pin"


@pytest.mark.parametrize(("prose", "rule"), [("VOC", "voc-key"), ("COCO", "key"), ("VOC, all listed", None)])
def test_a_rule_yields_when_no_cause_fits_but_not_when_all_were_tried(prose, rule):
    advice = run("data", "KeyError: 'a'", prose=prose).advice
    assert (advice and advice.rule) == rule


def test_first_checks_need_a_sure_category():
    assert run("performance", confidence=0.6).advice is None


def test_a_correction_overrules_rules_and_classifier():
    diagnosis = run("out-of-memory", "cannot allocate 1", correction="performance")
    assert (diagnosis.category, diagnosis.confident, diagnosis.advice.rule) == ("performance", True, "slow")


def test_questions_are_for_what_is_absent():
    assert asked(run("unclear")) == ["error-text", "framework-version", "reproduction"]
    known = {"environment": Environment("paddle", "2.6"), "has_reproduction": True}
    assert asked(run("unclear", **known)) == ["error-text"]
    assert asked(run("unclear", no_more_logs=True, **known)) == []


def test_a_question_names_the_framework_and_its_command():
    question = run("unclear", environment=Environment("pytorch")).questions[1]
    assert (question.text, question.command) == ("The PyTorch version", "python -m pip show torch")


def test_nothing_is_asked_of_a_possible_question_or_a_solved_report():
    assert asked(run("unclear", confidence=0.55, rival="not-a-failure")) == []
    solved = run("out-of-memory", "cannot allocate 1", signals=("self-solved",))
    assert (solved.advice, asked(solved), solved.confident) == (None, [], True)


def test_needs_info_only_when_there_is_nothing_to_try():
    assert run("unclear").needs_info
    with_causes = run("out-of-memory", "cannot allocate 1")
    assert asked(with_causes)
    assert not with_causes.needs_info
    assert asked(run("install", "too new")) == []


def test_settings_choose_the_questions_and_the_oldest_version():
    project = {"version_command": "tool --version", "oldest_version": "2.4"}
    settings = {"ask": {"data": ["project-version"]}, "project": project, "language": "zh"}
    [question] = run("data", settings=settings).questions
    assert (question.text, question.command) == ("`Tool` 的版本、分支或 commit", "tool --version")
    for version, outdated in {
        "2.3.9": True,
        "v2.10": False,
        "release/2.1": True,
        "develop": False,
        None: False,
    }.items():
        assert (
            run("data", settings=settings, environment=Environment(project_version=version)).outdated
            == outdated
        )


def test_a_repositorys_own_rule_settles_the_category():
    own = {"rules": {"add": [RULES[2].model_dump()]}}
    diagnosis = run("not-a-failure", "too new: cannot allocate 1", settings=own)
    assert (diagnosis.category, diagnosis.confident, diagnosis.advice.rule) == ("install", True, "pin")


@pytest.mark.parametrize(
    ("category", "prose", "wanted"),
    [
        ("native-crash", "I get an error in training", True),
        ("model-io", "The saved file lacks the head", False),
        ("hang", "训练卡住，随后报错", True),
        ("hang", "训练卡住，没有任何报错", False),
        ("build", "编译后程序卡住，也没有报错", False),
        ("install", "无法安装，报错如图", True),
        ("install", "It does not install and gives an error", True),
        ("wrong-result", "The test error is high", False),
    ],
)
def test_the_error_text_is_asked_for_when_the_report_speaks_of_an_error(category, prose, wanted):
    assert ("error-text" in asked(run(category, prose=prose))) == wanted


def test_a_doubtful_category_asks_nothing_of_its_own():
    assert asked(run("gpu-setup", "Error 7", confidence=0.55)) == []
    assert "gpu-state" in asked(run("gpu-setup", "Error 7"))
    assert "gpu-state" not in asked(run("gpu-setup", "Error 7", prose="On an Ascend NPU"))


@pytest.mark.parametrize(
    "prose", ["The root cause is a typo.", "原因分析：变量没有赋值", "After some digging, it is the cache."]
)
def test_a_reporter_who_traced_the_fault_gets_no_stock_advice(prose):
    traced = {"prose": prose}
    diagnosis = run("data", "KeyError: 'a'", **traced)
    assert (diagnosis.advice, asked(diagnosis)) == (None, [])
    assert run("out-of-memory", "cannot allocate 1", **traced).advice.rule == "oom"


@pytest.mark.parametrize("title", ["Add a clearer message for KeyError", "[Bug] Use get instead of []"])
def test_an_error_that_illustrates_a_proposal_gets_no_stock_advice(title):
    diagnosis = run("data", "KeyError: 'a'", title=title)
    assert (diagnosis.advice, asked(diagnosis)) == (None, [])


def test_a_report_that_can_be_reproduced_gets_no_comment_just_for_a_version():
    assert asked(run("api-usage", "Error 7")) == ["framework-version", "project-version", "reproduction"]
    assert asked(run("api-usage", "Error 7", has_reproduction=True)) == []


def test_nothing_is_asked_when_no_failure_is_described():
    assert asked(run("conversion", prose="Voice conversion")) == []


def test_a_frameworks_own_repository_is_asked_for_one_version():
    own = {"project": "tensorflow", "environment": Environment("tensorflow")}
    assert asked(run("api-usage", "Error 7", **own)) == ["framework-version", "reproduction"]


def test_without_a_framework_the_projects_version_is_asked_for():
    assert asked(run("unclear", prose="The viewer fails")) == [
        "error-text",
        "project-version",
        "reproduction",
    ]
