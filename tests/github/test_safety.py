"""Nothing stays published, nothing that a person did is undone, and nothing is doubled."""

import pytest

from bot.earlier import searched
from bot.github.errors import Gone, Unconfirmed
from bot.reply.marker import read_marker
from fake_github import Fault
from tests.related.samples import ANSWER, EARLIER, LATER
from tests.threads import FAILURE, MEMORY_LABEL, NO_MODULE, VAGUE, configure, days_ago
from tests.ways import look

PRIVATE = "quokka_internal"
LEAKY = ("It does not start", NO_MODULE.replace("cv2", PRIVATE))
STATES = {
    "answered": lambda issue: issue.comment("Which card is this?", by="maya"),
    "closed": lambda issue: issue.close(),
    "locked": lambda issue: issue.lock("maya"),
    "solved": lambda issue: issue.comment("Thanks! I solved it by reinstalling, it works now."),
    "on command": lambda issue: configure(issue.repo, "mode: on-command"),
    "labels only": lambda issue: configure(issue.repo, "mode: labels-only"),
    "skipped": lambda issue: configure(issue.repo, "skip: {authors: [rita]}"),
    "broken settings": lambda issue: configure(issue.repo, "mod: comment"),
}
shared_accounts = pytest.mark.parametrize(
    ("way", "login"), [("token", "medic"), ("actions", "github-actions[bot]")]
)


@pytest.mark.parametrize("way", ["token", "app"])
@pytest.mark.parametrize("state", STATES)
def test_text_that_the_reporter_removes_leaves_the_comment(github, repo, state, way):
    issue, variables = repo.open_issue(*LEAKY), github.env(way)
    look(variables, issue)
    STATES[state](issue)
    look(variables, issue)
    assert PRIVATE in issue.comments[0].body
    issue.edit(body=issue.body.replace(PRIVATE, "xxx"))
    look(variables, issue)
    assert PRIVATE not in issue.comments[0].body
    assert not look(variables, issue).wrote


def test_a_deleted_reply_leaves_the_comment(github, repo):
    issue = repo.open_issue(*VAGUE)
    reply = issue.comment(LEAKY[1])
    look(github.env(), issue)
    assert PRIVATE in issue.comments[1].body
    issue.close()
    reply.delete(by="rita")
    look(github.env(), issue)
    assert PRIVATE not in issue.comments[0].body


def test_a_dry_run_takes_nothing_down(github, repo):
    issue = repo.open_issue(*LEAKY)
    look(github.env(), issue)
    configure(repo, "mode: dry-run")
    issue.edit(body="")
    assert not look(github.env(), issue).wrote


def test_a_locked_issue_gets_no_other_write_and_a_refusal_ends_the_look(github, repo):
    issue = repo.open_issue(*LEAKY)
    look(github.env(), issue)
    issue.lock("maya")
    issue.comment("/diagnose off", by="maya")
    assert not look(github.env(), issue).wrote
    issue.edit(body="")
    github.faults.append(Fault(403, on="PATCH"))
    with pytest.raises(Gone, match="locked"):
        look(github.env(), issue)


@shared_accounts
def test_labels_that_the_same_account_set_by_hand_stay(github, repo, way, login):
    issue = repo.open_issue(*FAILURE)
    look(github.env(way), issue)
    issue.label("failure: hang", by=login)
    issue.label("needs-info", by=login)
    issue.unlabel(MEMORY_LABEL, by=login)
    issue.comment("It also happens with a batch of 32.")
    look(github.env(way), issue)
    assert issue.labels == ["failure: hang", "needs-info"]
    issue.label(MEMORY_LABEL, by=login)  # once the bot's, and now a person's
    issue.comment("/diagnose off", by="maya")
    look(github.env(way), issue)
    assert issue.labels == ["failure: hang", "needs-info", MEMORY_LABEL]


@shared_accounts
def test_without_a_comment_it_still_tells_its_labels_from_a_persons(github, repo, way, login):
    configure(repo, "mode: labels-only")
    issue = repo.open_issue(*FAILURE)
    look(github.env(way), issue)
    issue.label("failure: hang", by=login)
    issue.label("needs-info", by=login)
    issue.comment("/diagnose as data", by="maya")
    look(github.env(way), issue)
    assert issue.labels == ["failure: hang", "needs-info", "failure: data"]


@shared_accounts
def test_a_label_that_someone_added_before_the_bot_came_is_theirs(github, repo, way, login):
    issue = repo.open_issue(*VAGUE)
    issue.label("needs-info", by=login)
    look(github.env(way), issue)
    issue.comment(FAILURE[1])
    look(github.env(way), issue)
    assert issue.labels == ["needs-info", MEMORY_LABEL]


@shared_accounts
@pytest.mark.parametrize("has_spoken", [False, True])
def test_a_reaction_by_hand_does_not_swallow_a_command(github, repo, way, login, has_spoken):
    issue = repo.open_issue(*FAILURE)
    if has_spoken:
        look(github.env(way), issue)
    issue.close()
    issue.edit(title=LEAKY[0], body=LEAKY[1])
    issue.comment("/diagnose", by="maya").react("+1", by=login)
    look(github.env(way), issue)
    assert issue.labels == ["failure: install"]
    assert not look(github.env(way), issue).wrote


@pytest.mark.parametrize("report", [FAILURE, VAGUE])
def test_of_a_late_comment_and_its_repeat_the_first_stays(github, repo, report):
    issue = repo.open_issue(*report)
    github.faults.append(Fault(504, on="POST .*/comments"))
    with pytest.raises(Unconfirmed):
        look(github.env(), issue)
    look(github.env(), issue)
    (first,) = issue.comments
    issue.comment(github.writes("/comments")[0].body["body"], by="medic")  # it lands
    issue.close()
    look(github.env(), issue)
    assert issue.comments == [first] and read_marker(first.body).kind != "superseded"


@pytest.mark.parametrize("is_listed", [True, False])
def test_an_archived_label_is_left_out_and_costs_no_other(github, repo, is_listed):
    issue = repo.open_issue(
        FAILURE[0], f"It worked with torch 2.1.0, and fails after I upgraded to 2.4.0.\n{FAILURE[1]}"
    )
    label = repo.label(MEMORY_LABEL)
    label.archived = is_listed
    look(github.env(), issue, pace=lambda writes: setattr(label, "archived", True))
    assert issue.labels == ["possible-regression"]
    assert not look(github.env(), issue).wrote


def test_the_pace_is_told_how_many_writes_follow(github, repo):
    told = []
    look(github.env(), repo.open_issue(*FAILURE), pace=told.append)
    assert told == [len(github.writes())]


def test_a_dry_run_holds_under_either_spelling_and_both_are_an_error(github, repo):
    issue = repo.open_issue(*FAILURE)
    repo.files[".github/issue-medic.yaml"] = "mode: dry-run"
    assert look(github.env(), issue).settings_origin == ".github/issue-medic.yaml"
    configure(repo, "mode: comment")
    issue.comment("/diagnose", by="maya")
    assert "both exist" in look(github.env(), issue).settings_error
    assert not github.writes()


def test_a_private_members_answer_counts(github, repo):
    earlier = repo.open_issue(*EARLIER, by="ana", at=days_ago(30))
    earlier.comment(f"Is it the newest? {ANSWER}", by="sam")
    answer = earlier.comment(f"{ANSWER} Does that help?", by="maya")
    (related,) = look(github.env(), repo.open_issue(*LATER), earlier=searched).outcome.diagnosis.related
    assert related.answer_url.endswith(f"#issuecomment-{answer.id}")
