"""The real command as a child process, the stand-in as GitHub, and a browser or its requests."""

import html
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest
import requests
from dotenv import dotenv_values

from bot.setup.git import git
from fake_github import Fault
from fake_github.accounts import app_key
from fake_github.serving import ISSUE_MEDIC, Server
from tests.cli.running import run
from tests.setup.checkouts import make_checkout
from tests.threads import FAILURE

SERVER = "https://medic.example.com"
NAMES = (".env", "issue-medic.pem")


@pytest.fixture
def init(github, tmp_path):
    variables = {"PATH": os.environ["PATH"], "GITHUB_API_URL": github.url, "GITHUB_TOKEN": "not for this"}
    with subprocess.Popen(
        [*ISSUE_MEDIC, "init", "--app", "--no-browser"],
        cwd=make_checkout(tmp_path),
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        umask=0,
        # A shell ignores Ctrl-C for the jobs in its background, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.url = next(line.strip() for line in process.stdout if "http://127.0.0.1:" in line)
        yield process
        process.kill()


def submit(page, **typed):
    form = re.search(r'<form (method="post" )?action="(.*?)"', page.text)
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text)
    fields = {name: html.unescape(value) for name, value in hidden} | typed
    url = urljoin(page.url, html.unescape(form[2]))
    return requests.post(url, fields, allow_redirects=False) if form[1] else requests.get(url, fields)


def way_back(init, organisation=""):
    """The address to which GitHub sends the browser once the App exists."""
    confirmation = submit(requests.get(init.url), server=SERVER, organisation=organisation)
    return submit(submit(confirmation)).headers["Location"]


def saved(folder):
    return [name for name in NAMES if (folder / name).exists()]


def test_the_saved_files_are_private_and_run_a_server(init, github, repo, tmp_path):
    back = way_back(init, "acme")
    [offer] = github.calls_to("POST /organizations/acme/settings/apps/new")
    assert json.loads(offer.body["manifest"])["hook_attributes"] == {"url": f"{SERVER}/webhook"}
    done = requests.get(back)
    said = init.communicate(timeout=30)[0]
    assert init.returncode == 0 and "/apps/issue-medic/installations/new" in said
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in NAMES] == [0o600, 0o600]
    assert (tmp_path / "issue-medic.pem").read_text() == app_key()
    assert git(tmp_path, "status", "--porcelain") == ""
    secret = dotenv_values(tmp_path / ".env")["GITHUB_WEBHOOK_SECRET"]
    for hidden in (secret, app_key().splitlines()[1], re.search(r"code=(\w+)", back)[1]):
        assert hidden not in said + done.text

    server = Server({}, tmp_path)
    server.secret = secret
    del server.env["GITHUB_WEBHOOK_SECRET"]
    with server:
        issue = repo.open_issue(*FAILURE)
        server.settle(repo)
    assert [it.author for it in issue.comments] == ["issue-medic[bot]"]


def test_no_page_answers_without_the_state(init, github, tmp_path):
    back = way_back(init)
    state = init.url.partition("state=")[2]
    for url in (init.url, init.url.replace("/?", "/confirm?"), back):
        for wrong in ("", "é", state[:-1]):
            refused = requests.get(url.replace(state, wrong))
            assert refused.status_code == 403 and state not in refused.text
    assert not github.calls_to("conversions") and not saved(tmp_path)
    assert requests.get(back).ok


def test_a_mistake_is_named_and_stays_text(init):
    page = submit(requests.get(init.url), server=SERVER, organisation='"><script>')
    assert page.status_code == 400 and "Give the organisation" in page.text
    assert "<script>" not in page.text and f'value="{SERVER}"' in page.text


def test_a_failure_leaves_no_file_and_a_reload_mends_it(init, github, tmp_path):
    back = way_back(init)
    assert "has expired" in requests.get(back.replace("code=", "code=0")).text
    github.faults.append(Fault(503, "conversions"))
    assert "503 Server Error. Reload" in requests.get(back).text and not saved(tmp_path)
    (tmp_path / "issue-medic.pem").write_text("mine")
    assert "File exists" in requests.get(back).text and saved(tmp_path) == ["issue-medic.pem"]
    assert (tmp_path / "issue-medic.pem").rename(tmp_path / "old.pem").read_text() == "mine"
    assert requests.get(back).ok and init.wait(30) == 0


def test_ctrl_c_leaves_nothing(init, tmp_path):
    init.send_signal(signal.SIGINT)
    assert "Traceback" not in init.communicate(timeout=30)[0]
    assert init.returncode == 130 and not saved(tmp_path)


def test_ctrl_c_does_not_lose_a_key_that_is_on_its_way(init, github, tmp_path):
    back = way_back(init)
    [code] = github.manifests
    with ThreadPoolExecutor() as browser, github.holding(f"/app-manifests/{code}/conversions") as arrived:
        browser.submit(requests.get, back)
        assert arrived.wait(30)
        init.send_signal(signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):
            init.wait(1)
    init.wait(30)
    assert (tmp_path / "issue-medic.pem").read_text() == app_key()


def test_it_refuses_before_an_app_exists(github, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_API_URL", f"{github.origin}/api/v1")
    assert "Gitea" in run("init", "--app", "--no-browser").refusal
    monkeypatch.setenv("GITHUB_API_URL", github.url)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in run("init", "--app", "--no-browser", "--port", taken.getsockname()[1]).refusal
    (tmp_path / ".env").symlink_to("nowhere")
    assert ".env exists" in run("init", "--app", "--no-browser").refusal


@pytest.mark.heavy
def test_by_keyboard_in_a_browser(init, github, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
        page, complaints = browser.new_page(viewport={"width": 375, "height": 700}), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(init.url)
        page.get_by_label("server's address").fill("medic.example.com")
        page.get_by_label("Organisation").fill("acme")
        page.keyboard.press("Enter")
        page.get_by_text(f"{SERVER}/webhook").wait_for()
        page.get_by_role("button", name="Continue on GitHub").press("Enter")
        page.get_by_role("button", name="Create GitHub App").press("Enter")
        install = page.get_by_role("link", name="Install the App").get_attribute("href")
        assert install == f"{github.origin}/apps/issue-medic/installations/new"
        assert page.evaluate("document.documentElement.scrollWidth") == 375 and not complaints
    assert init.wait(30) == 0 and saved(tmp_path) == list(NAMES)
