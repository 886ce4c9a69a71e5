"""The server's copy of a repository's files and releases."""

import pytest

from bot.service.projects.refresh import BATCH
from fake_github import Fault
from fake_github.projects import publish, push
from fake_github.serving import Server, running, wait_for
from tests.projects import ERROR, FAQ, REMEDY, TILES
from tests.service.helpers import NO_SWEEP, database_of
from tests.threads import configure, said

APP = "issue-medic[bot]"


@pytest.fixture(autouse=True)
def faq(repo):
    configure(repo, "thresholds: {comment: 0.2}")
    repo.files["docs/faq.md"] = FAQ


def told(server, repo, login=APP):
    issue = repo.open_issue(*TILES)
    server.settle(repo)
    return "".join(it.body for it in said(issue, login))


def stored(server, repo):
    with database_of(server) as database:
        return database.execute("SELECT text FROM project_files WHERE repo_id = ?", [str(repo.id)]).fetchall()


def test_a_push_costs_only_the_files_that_it_changed(github, server, repo):
    repo.files |= {f"docs/{at}.md": f"# Page {at}" for at in range(BATCH + 20)}
    push(repo, {}, "maya")
    server.settle(repo)
    blobs = f"{repo.name}/git/blobs"
    assert len(github.calls_to(blobs)) == len(stored(server, repo)) == BATCH + 21
    push(repo, {"docs/3.md": "# Changed"}, "maya")
    server.settle(repo)
    assert len(github.calls_to(blobs)) == BATCH + 22
    assert ("# Page 3",) not in stored(server, repo)
    assert REMEDY in told(server, repo)
    assert len(github.calls_to(blobs)) == BATCH + 22


def test_another_branch_is_not_read(github, server, repo):
    push(repo, {}, "maya", branch="draft")
    server.settle(repo)
    assert not github.calls_to(f"{repo.name}/branches")


def test_a_push_of_code_changes_no_comment(github, server, repo):
    told(server, repo)
    push(repo, {"render.py": "pass"}, "maya")
    server.settle(repo)
    writes = len(github.writes(repo.name))
    repo.issues[1].edit(title=TILES[0])
    server.settle(repo)
    assert len(github.writes(repo.name)) == writes


def test_a_release_is_followed(server, repo):
    repo.files["docs/faq.md"] = "# FAQ"
    push(repo, {}, "maya")
    server.settle(repo)
    publish(repo, "v2.1.0", f"- Fix `{ERROR}`", "maya")
    server.settle(repo)
    assert "2.1.0" in told(server, repo)


def test_a_first_issue_gets_a_page_beyond_the_first_few_at_a_second_look(server, repo):
    repo.files |= {f"docs/faq{at}.md": f"# Page {at}\n" + "Words. " * 50 for at in range(20)}
    repo.files["notes/deep/tiles.md"] = repo.files.pop("docs/faq.md")
    assert REMEDY in told(server, repo)


def test_a_bad_file_costs_only_itself_and_is_logged(server, repo):
    bad = {"docs/huge.md": "a" * 2**21, "docs/binary.md": b"\0" * 400, "pyproject.toml": "[project"}
    repo.files |= bad
    assert REMEDY in told(server, repo)
    assert {it["path"] for it in server.logs() if it.get("repo") == repo.name and "path" in it} == set(bad)


def test_nothing_crosses_between_repositories_and_uninstalling_deletes_it(github, server, repo):
    repo.private = True
    assert REMEDY in told(server, repo)
    other = github.repo(f"{repo.owner}/other")
    configure(other, "thresholds: {comment: 0.2}")
    assert REMEDY not in told(server, other)
    assert stored(server, repo)
    server.deliver("installation", {"action": "deleted", "installation": {"id": repo.installation}})
    server.wait_idle()
    assert not stored(server, repo)


@pytest.mark.heavy
def test_a_restart_keeps_it_and_age_starts_a_check_and_the_webhook_ends_it(github, repo, tmp_path):
    hook = repo.add_hook("https://medic.example/webhook")
    with Server(github.env() | NO_SWEEP, tmp_path) as server:
        assert REMEDY in told(server, repo, "medic")
    repo.files["docs/faq.md"] = FAQ.replace("tiles`", "atlas`")
    with Server(github.env() | {"ISSUE_MEDIC_SWEEP_SECONDS": "2"}, tmp_path) as server:
        assert REMEDY in told(server, repo, "medic")
        with database_of(server) as database:
            database.execute("UPDATE projects SET due_at = 0")
        wait_for(lambda: "atlas" in str(stored(server, repo)))
        repo.delete_hook(hook, "maya")
        server.settle(repo)
        assert not stored(server, repo)


def test_an_outage_keeps_what_was_known(github, server, repo):
    push(repo, {}, "maya")
    server.settle(repo)
    github.faults.append(fault := Fault(on=f"{repo.name}/git/", status=502, times=1000))
    push(repo, {"docs/faq.md": "# FAQ"}, "maya")
    issue = repo.open_issue(*TILES)
    server.send(repo)
    assert REMEDY in wait_for(lambda: said(issue, APP))[0].body
    github.faults.remove(fault)
    server.wait_idle()
    assert stored(server, repo) == [("# FAQ",)]


@pytest.mark.heavy
def test_instances_on_postgresql_share_one_copy(github, repo, postgres, tmp_path):
    variables = github.env("app") | NO_SWEEP | {"DATABASE_URL": postgres.new_database()}
    with running([Server(variables, tmp_path) for _ in range(2)]) as (one, other):
        assert REMEDY in told(one, repo)
        push(repo, {"docs/faq.md": FAQ.replace("tiles`", "atlas`")}, "maya")
        other.settle(repo)
        assert "~/.cache/atlas" in told(one, repo)
