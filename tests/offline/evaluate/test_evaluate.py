import pytest

from bot.offline.evaluate.scores import same_line, same_version, wilson_interval
from bot.reply.marker import Marker
from tests.cli.running import EXAMPLES, MISSING_MODULE, OUT_OF_MEMORY, QUESTION, run, write_lines

OOM = {"title": "CUDA out of memory", "body": OUT_OF_MEMORY}
LINE = "RuntimeError: CUDA out of memory. Tried to allocate"


@pytest.fixture
def data(tmp_path):
    """The bot is right about the first and the last. The others disagree with it on purpose."""
    issues = [
        OOM | {"category": "out-of-memory", "key_lines": [LINE], "framework_version": "2.1"},
        OOM | {"category": "hang", "key_lines": ["Killed by the scheduler"], "framework_version": "1.9.0"},
        OOM | {"category": "unclear", "key_lines": [], "framework_version": None},
        {"title": "Release of the weights?", "body": QUESTION, "category": "not-a-failure"},
        OOM,
    ]
    return write_lines(tmp_path / "issues.jsonl", issues)


def test_the_figures(data):
    ran = run("evaluate", data, "--json")
    (figures,) = ran.objects
    expected = {
        "issues": 5,
        "with_category": 4,
        "accuracy": 2 / 4,
        "label_precision": 1 / 3,
        "label_recall": 1 / 2,
        "key_line": 1 / 2,
        "version": 1 / 3,
        "version_found": 1 / 2,
        "version_none": 0,
        "rule_coverage": 1 / 2,
        "needless_comments": 0,
        "macro_f1": (0.5 + 0 + 0 + 1) / 4,
    }
    assert {name: figures[name] for name in expected} == pytest.approx(expected)
    assert figures["categories"]["out-of-memory"] == {"issues": 1, "precision": 1 / 3, "recall": 1, "f1": 0.5}
    assert "lack of a category: 1 issue\n" in ran.err


def test_a_question_for_a_version_that_is_there_is_needless(tmp_path):
    issue = {"title": "OOM", "body": LINE, "category": "out-of-memory"}
    data = write_lines(
        tmp_path / "a.jsonl", [issue | {"framework_version": it} for it in ("2.1", None)] + [issue]
    )
    settings = tmp_path / "issue-medic.yml"
    settings.write_text("ask: {out-of-memory: [framework-version]}")
    assert run("evaluate", data, "--json", "--settings", settings).objects[0]["needless_questions"] == 0.5


def test_the_readable_report(data):
    out = run("evaluate", data).out
    assert "Accuracy 0.500 (95% interval 0.150 to 0.850) on 4 issues." in out
    assert ["out-of-memory", "1", "0.333", "1.000", "0.500"] in [line.split() for line in out.splitlines()]


@pytest.mark.parametrize(
    ("minimum", "status"),
    [
        ("accuracy=0.5", 0),
        ("accuracy=0.51", 1),
        ("own_label_f1=0", 1),
        ("acuracy=0.5", 2),
        ("accuracy=80", 2),
    ],
)
def test_min_sets_the_exit_status(data, minimum, status):
    assert run("evaluate", data, "--min", minimum).status == status


def test_a_baseline_is_compared_issue_by_issue_and_training_issues_are_noticed(tmp_path):
    rows = [
        OOM | {"category": "hang"},
        {"title": "导入失败", "body": MISSING_MODULE, "category": "build"},
    ] * 10
    data, model = write_lines(tmp_path / "a.jsonl", rows), tmp_path / "model.joblib"
    shipped = EXAMPLES.parents[1] / "models" / "category.joblib"
    assert run("train", data, "--out", model).status == 0
    ran = run("evaluate", data, "--json", "--model", model, "--baseline", shipped)
    (figures,) = ran.objects
    baseline = figures["baseline"]
    assert (figures["accuracy"], baseline["accuracy"], baseline["fixed"], baseline["broken"]) == (1, 0, 20, 0)
    assert baseline["p_value"] == 2 / 2**20
    assert "20 of the 20 issues were in the model's training set" in ran.err
    assert "baseline's" not in ran.err


def test_how_each_rule_fared(tmp_path):
    def comment(up=0, down=0, author="medic[bot]", **marker):
        body = Marker(**{"kind": "diagnosis", "category": "out-of-memory"} | marker).line()
        return {"author": author, "body": body, "reactions": {"+1": up, "-1": down}}

    def order(text, association="MEMBER"):
        return {"author": "maya", "author_association": association, "body": text}

    rule = run("diagnose", "--json", "-", stdin=OUT_OF_MEMORY.encode()).objects[0]["findings"][0]["rule"]
    events = [
        {"name": "failure: out-of-memory", "added": True, "actor": "medic[bot]"},
        {"name": "failure: out-of-memory", "added": False, "actor": "maya"},
    ]
    threads = [
        {"comments": [comment(up=2, rules=[rule]), order("/diagnose as hang", "NONE")]},
        {"comments": [comment(down=1, rules=[rule])], "label_events": events},
        {"comments": [comment(category="hang", rules=["rewritten"]), order("/diagnose as hang")]},
        {"comments": [comment(up=50, author="rita", rules=["forged"])]},
    ]
    data = write_lines(tmp_path / "export.jsonl", [OOM | {"author": "rita"} | it for it in threads])
    assert run("evaluate", data, "--json").objects[0]["rules"] == {
        rule: {"comments": 3, "thumbs_up": 2, "thumbs_down": 1, "labels_removed": 1, "corrections": 1}
    }
    assert run("evaluate", data, "--html", tmp_path / "page.html").status == 0
    assert "issue-medic digest" in (tmp_path / "page.html").read_text("utf-8")


def test_corrections_alone_are_not_scored(tmp_path):
    comments = [
        {"author": "medic[bot]", "body": Marker(kind="diagnosis", category="out-of-memory").line()},
        {"author": "maya", "author_association": "MEMBER", "body": "/diagnose as hang"},
    ]
    data = write_lines(tmp_path / "export.jsonl", [OOM | {"category": "hang", "comments": comments}])
    assert run("evaluate", data, "--json").objects[0]["accuracy"] is None


def test_nothing_to_score(tmp_path):
    assert "nothing to score" in run("evaluate", write_lines(tmp_path / "a.jsonl", [OOM])).refusal


@pytest.mark.parametrize(
    ("error", "key_line", "same"),
    [
        ("E: Cannot-open shared OBJECT file x", "libx: cannot open shared object file", True),
        ("Killed", "bash: line 1: 77 Killed python", True),
        ("Error", "Error", False),
        ("ValueError: one thing went wrong", "ValueError: another thing broke", False),
    ],
)
def test_key_lines(error, key_line, same):
    assert same_line(error, key_line) == same


def test_versions_agree_in_major_and_minor():
    assert same_version("2.6.1", "v2.6")
    assert same_version("develop", "Develop")
    assert same_version(None, None)
    assert not same_version("2.1", "2.10")
    assert not same_version(None, "2.1")


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 100) == pytest.approx([0.7222, 0.8749], abs=1e-4)
