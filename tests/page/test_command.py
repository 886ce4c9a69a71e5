import re
import subprocess

import pytest
import requests

from bot.page import local
from fake_github.serving import ISSUE_MEDIC
from tests.cli.running import run, write_lines
from tests.page.visiting import FAQ, FORM, LOG, OWN_RULE, new_issue, section


def test_it_serves_a_project_and_its_history_with_no_credentials(tmp_path):
    (tmp_path / ".github/ISSUE_TEMPLATE").mkdir(parents=True)
    (tmp_path / ".github/ISSUE_TEMPLATE/bug.yml").write_text(FORM)
    (tmp_path / "FAQ.md").write_text(FAQ)
    (tmp_path / "settings.yml").write_text(OWN_RULE)
    url = "https://forge.example/acme/lantern"
    issue = {"repo": "acme/lantern", "number": 7, "url": f"{url}/issues/7", "title": "No tiles", "body": LOG}
    write_lines(tmp_path / "issues.jsonl", [issue | {"created_at": "2024-05-01"}])
    options = ["--project", ".", "--history", "issues.jsonl", "--settings", "settings.yml", "--port", "0"]
    with subprocess.Popen(
        [*ISSUE_MEDIC, "page", *options], cwd=tmp_path, env={}, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            page = requests.post(address, {"title": "No tiles", "text": LOG}, timeout=60).text
            rebound = requests.get(address, headers={"Host": "elsewhere.example"}, timeout=60)
        finally:
            process.terminate()
    assert "is stale" in page and "FAQ.md" in section(page, "answers") and "#7" in section(page, "earlier")
    assert new_issue(page).startswith(f"{url}/issues/new?template=bug.yml")
    assert rebound.status_code == 400 and "lantern" not in rebound.text


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("acme/lantern", "https://github.com/acme/lantern"),
        ("https://forge.example/acme/lantern.git", "https://forge.example/acme/lantern"),
        ("http://forge.example:3000/git/acme/lantern/", "http://forge.example:3000/git/acme/lantern"),
    ],
)
def test_a_repository_is_a_name_or_an_address(given, address):
    assert local.located(given) == ("acme/lantern", address)


def test_bad_options_are_refused_in_a_line(tmp_path):
    two = write_lines(
        tmp_path / "two.jsonl", [{"repo": f"acme/{it}", "title": it, "body": it} for it in "ab"]
    )
    assert "choose one with --repo" in run("page", "--port", 0, "--history", two).refusal
    assert "OWNER/NAME" in run("page", "--port", 0, "--repo", "javascript:alert(1)").refusal
    assert "no such folder" in run("page", "--port", 0, "--project", tmp_path / "absent").refusal
    with local.listen(0) as taken:
        assert "give another with --port" in run("page", "--port", taken.getsockname()[1]).refusal
