import json
import re
import shutil

import pytest
from markdown_it import MarkdownIt

from bot.domain.errors import InputError
from tests.cli.running import TOKEN
from tests.digest.history import ROTARY, run

MARKUP = f"`` ` </details><img src=x onerror=alert(1)> @maya #1 [a](https://example.com) \x1b[31m {TOKEN}"


@pytest.fixture
def data(history, tmp_path):
    history.reports(ROTARY, 5, 3, 0.1)
    history.report(f"ValueError: {MARKUP}", 4, title=MARKUP, labels=["bug"], url="javascript:alert(1)")
    path = tmp_path / "issues.jsonl"
    path.write_text(history.lines())
    return path


def test_both_days_count_whole(data):
    digest = json.loads(run(data, "--json", "--since", "2024-06-07", "--until", "2024-06-09").stdout)
    assert digest["groups"][0]["ids"] == ["acme/lantern#3", "acme/lantern#4"]


def test_an_old_file_gives_its_last_week_and_says_so(data):
    result = run(data)
    assert "2024-06-03 to 2024-06-09: 4 new issues, 4 failure reports, 1 alert." in result.stdout
    assert "the last issue is of 2024-06-09" in result.stderr


def test_an_empty_week(data):
    assert "0 new issues, 0 failure reports, no alert" in run(data, "--until", "2020-01-01").stdout


def test_others_text_stays_text_and_mentions_nothing(data):
    text = run(data).stdout
    html = MarkdownIt().render(text)
    assert "onerror" in text
    assert not re.search(r"@maya|#\d|<img|example\.com", re.sub(r"<code>.*?</code>", "", html))
    assert {it.split("/")[2] for it in re.findall(r'href="([^"]*)"', html)} == {"redirect.github.com"}
    assert TOKEN not in text + run(data, "--json").stdout
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--since", "soon"), "--since: 'soon' is not a date"),
        (("--until", "01/02/2024"), "could have the day or the month first"),
        (("--since", "2024-06-09", "--until", "2024-06-01"), "not before --until"),
        (("--publish",), "--publish needs OWNER/REPO"),
        (("--html", "digest.json"), "the output is an HTML page"),
        (("missing/issues.jsonl",), "No such file"),
    ],
)
def test_bad_arguments(data, arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(data, *arguments)


def test_a_file_without_dates(data):
    data.write_text('{"title": "a", "body": "b"}\n')
    with pytest.raises(InputError, match="no issue has a `created_at`"):
        run(data)


@pytest.mark.heavy
def test_the_page_loads_nothing_and_fits_a_phone(data, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    path = tmp_path / "digest.html"
    run(data, "--html", path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
        page, requests, complaints = browser.new_page(viewport={"width": 375, "height": 700}), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(path.as_uri())
        assert ROTARY in page.inner_text(".alert")
        assert "<img src=x" in page.inner_text("main")
        assert page.locator("img, a[href^=javascript]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert (requests, complaints) == ([path.as_uri()], [])
