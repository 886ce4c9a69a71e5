import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.domain.thread import Report
from bot.extract import extract
from bot.project import Project, empty_fields, stated_version
from bot.project.files import wanted

ERROR = "OSError: the tile cache is locked"
EVIDENCE = extract(Report("Help", ERROR))
FORM = ".github/ISSUE_TEMPLATE/bug.yml"
PATHS = [
    "faq.md",
    "a.rst",
    "CHANGES.md",
    "setup.py",
    "setup.cfg",
    "pyproject.toml",
    FORM,
    "ISSUE_TEMPLATE.md",
]
PIECES = [
    ERROR,
    "body:",
    "Version",
    "1.0",
    "```",
    "**",
    "===",
    "<!--",
    "::",
    "&a",
    *"\n\n\n\t #-[]()`:|*{}问\ud800",
]


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        ("big.md", "a" * 2**21, "over 1,024 KB"),
        ("a.md", "\0", "not text"),
        ("pyproject.toml", "project = 1", "not a valid pyproject.toml"),
        ("setup.py", "print 'a'", "not a valid setup.py"),
        (FORM, "body: [", "not valid YAML"),
        (FORM, "body: 3", "not an issue form"),
        ("pyproject.toml", "a = " + "[" * 5000, "nested too deep"),
    ],
    ids=lambda it: it[:20],
)
def test_a_bad_file_costs_only_itself(path, text, reason):
    knowledge = Project({path: text, "faq.md": f"# {ERROR}\nDelete the lock file."})
    [problem] = knowledge.problems
    assert problem.path == path
    assert problem.reason.startswith(reason)
    assert knowledge.answers(EVIDENCE)[0].quote == "Delete the lock file."


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_in_any_file_gives_bounded_answers(text):
    knowledge = Project(dict.fromkeys(PATHS, text))
    for answer in knowledge.answers(EVIDENCE):
        assert len(answer.quote) <= 500
        assert all(0 <= it <= 1 for it in answer.clues.values())
    assert set(empty_fields(text, knowledge.profile)) <= set(knowledge.profile.required_fields)
    assert (stated_version(text, knowledge.profile) or "") in text.lower()


def test_a_few_files_cover_each_kind():
    best = [FORM, "pyproject.toml", "docs/faq/0.md", "README.md", "CHANGELOG.md"]
    rest = [f"docs/faq/{it}.md" for it in range(1, 30)] + ["docs/guide.rst"]
    never = ["LICENSE.md", "third_party/a/README.md", "a.py", ".github/ISSUE_TEMPLATE/config.yml"]
    tree = [(it, 100) for it in [*never, *rest, *best]] + [("FAQ.md", 2**30)]
    assert wanted(tree, 5) == best
    assert set(wanted(tree, 99)) == {*best, *rest}
