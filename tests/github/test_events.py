import pytest

from bot.domain.errors import InputError
from bot.github.events import Target, issue_of, target_of
from bot.reply.marker import Marker

MARKED = Marker(kind="diagnosis").line() + "\nText"


def last(repo, decide=target_of):
    delivery = repo.take()[-1]
    return decide(delivery.event, delivery.payload)


def test_an_event_points_at_its_issue(repo):
    repo.open_issue("Title")
    assert last(repo) == Target("acme/lantern", 1, repo.installation, repo.id)


@pytest.mark.parametrize(
    ("body", "author", "matters"),
    [
        (MARKED, "medic", False),
        ("Stale.", "stale[bot]", False),
        (MARKED, "rita", True),
        ("/diagnose", "medic", True),
    ],
)
def test_the_server_drops_echoes_but_the_action_always_looks(repo, body, author, matters):
    issue = repo.open_issue("Title")
    issue.comment(body, by=author)
    assert bool(last(repo)) == matters
    issue.comment(body, by=author)
    assert last(repo, issue_of)


def test_comments_on_pull_requests_and_other_events_point_nowhere(repo):
    repo.open_issue("Title", pull_request=True).comment("/diagnose", by="maya")
    assert last(repo, issue_of) is None
    assert target_of("ping", {"zen": "Keep it simple."}) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"issue": None}, "issue: should be an object"),
        ({"issue": {}}, "issue.number: field required"),
        ({"issue": {"number": "1"}}, "issue.number"),
        ({"issue": {"number": True}}, "issue.number"),
        ({"installation": {"id": -1}}, "installation.id"),
        ({"repository": {"full_name": "acme"}}, "OWNER/NAME"),
        ({"repository": {"full_name": "acme/.."}}, "OWNER/NAME"),
        ({"repository": {"full_name": "acme/x?y"}}, "OWNER/NAME"),
    ],
)
def test_a_malformed_payload_names_its_cause(repo, change, cause):
    repo.open_issue("Title")
    with pytest.raises(InputError, match=cause):
        target_of("issues", repo.take()[0].payload | change)
