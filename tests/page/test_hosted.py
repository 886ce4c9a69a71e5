"""`serve` with ISSUE_MEDIC_PAGE."""

import socket
from urllib.parse import urlsplit

import pytest
import requests

from fake_github import FakeGitHub
from fake_github.serving import Server, wait_for
from tests.page.visiting import ERROR, FAQ, FORM, LOG, OWN_RULE, filled_in, marked, section
from tests.projects import answered
from tests.threads import ROLES

pytestmark = pytest.mark.xdist_group("page")

SETTINGS = ".github/issue-medic.yml"
NAMED = "acme/Lantern, acme/secret acme/closing acme/missing shy/lantern"


@pytest.fixture(scope="module")
def forge():
    with FakeGitHub() as forge:
        yield forge


@pytest.fixture(scope="module")
def server(forge, tmp_path_factory):
    with Server(forge.env("app") | {"ISSUE_MEDIC_PAGE": NAMED}, tmp_path_factory.mktemp("page")) as server:
        yield server


def paste(server, name, text=LOG):
    return requests.post(f"{server.url}/help/{name}", {"text": text}, timeout=60)


def test_a_public_repository_answers_from_its_files_and_issues(forge, server):
    repo = forge.repo("acme/lantern", ROLES)
    repo.files |= {"docs/faq.md": FAQ, SETTINGS: OWN_RULE, ".github/ISSUE_TEMPLATE/bug.yml": FORM}
    reply = answered(repo)
    assert 'href="/help/static/page.css"' in server.get("/help/ACME/lantern").text
    assert server.get("/help/static/page.css").ok
    server.wait_idle()

    page = paste(server, repo.name, f"{LOG}\nzebracorn").text
    assert marked(page) == [ERROR] and "The tile cache is stale" in page
    assert "docs/faq.md" in section(page, "answers") and f"#issuecomment-{reply.id}" in page
    assert filled_in(page)["template"] == "bug.yml"
    kept = b"".join(it.read_bytes() for it in server.folder.iterdir() if it.is_file())
    assert b"zebracorn" not in kept
    assert not [it for it in forge.calls if "search" in it.path]

    reply.delete("maya")
    assert f"#issuecomment-{reply.id}" not in paste(server, repo.name).text


def test_a_private_repository_looks_like_one_that_is_not_there(forge, server):
    forge.repo("acme/secret", ROLES).private = True
    forge.repo("acme/unnamed", ROLES)
    responses = [paste(server, f"acme/{it}") for it in ("secret", "unnamed", "missing")]
    assert {it.status_code for it in responses} == {404}
    assert len({it.text for it in responses}) == 1


def test_rules_from_the_owners_private_repository_are_not_shown(forge, server):
    shared = forge.repo("shy/.github", ROLES)
    shared.private, shared.files[SETTINGS] = True, OWN_RULE
    forge.repo("shy/lantern", ROLES)
    page = paste(server, "shy/lantern").text
    assert marked(page) == [ERROR] and "is stale" not in page


@pytest.mark.heavy
def test_the_page_goes_when_its_repository_becomes_private(forge, server):
    repo = forge.repo("acme/closing", ROLES)
    assert server.get("/help/acme/closing").ok
    repo.private = True
    assert wait_for(lambda: server.get("/help/acme/closing").status_code == 404, 30, pause=1)


def test_the_rest_of_a_refused_upload_is_not_waited_for(server):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=30) as connection:
        connection.sendall(b"POST /help/acme/unnamed HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\ntext=")
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 404") and b"Connection: close" in answer


def test_there_is_no_page_by_default(forge, tmp_path):
    forge.repo("acme/open", ROLES)
    with Server(forge.env("app"), tmp_path) as server:
        assert server.get("/help/acme/open").status_code == 404
        assert server.get("/help/static/page.css").status_code == 404


def test_a_malformed_name_stops_the_start(forge, tmp_path):
    ran = Server(forge.env("app") | {"ISSUE_MEDIC_PAGE": "acme/a,*"}, tmp_path).run("serve")
    assert (ran.returncode, ran.stderr) == (2, "issue-medic: ISSUE_MEDIC_PAGE: write * as OWNER/NAME\n")
