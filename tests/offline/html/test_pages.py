"""Both pages, in a real browser."""

import shutil

import pytest

from bot.offline.html.pages import comment_html
from tests.cli.running import MISSING_MODULE, OUT_OF_MEMORY, QUESTION, TOKEN, run, write_lines

MARKUP = f"</script></pre><img src=x onerror=alert(1)><b id=injected>bold</b> {TOKEN}"
HOSTILE = {
    "id": MARKUP,
    "url": "javascript:alert(1)",
    "title": f"CUDA out of memory {MARKUP}",
    "body": OUT_OF_MEMORY.replace("capacity)", f"capacity) {MARKUP}"),
    "labels": [MARKUP],
    "category": "hang",
    "author": "rita",
    "created_at": "2023-01-01",
    "comments": [{"author": MARKUP, "body": MARKUP, "created_at": "2023-01-02"}],
}
OTHERS = [
    {"id": f"#{number}", "title": title, "body": body, "category": category, "created_at": "2024-05-01"}
    for number, (title, body, category) in enumerate(
        [("导入失败", MISSING_MODULE, "install")] * 3 + [("The weights?", QUESTION, "not-a-failure")] * 56
    )
]


@pytest.fixture
def visit(tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"]).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        path = tmp_path / "page.html"

        def visit(command):
            data = write_lines(tmp_path / "issues.jsonl", [HOSTILE, *OTHERS])
            assert run(command, data, "--html", path).status == 0
            page.goto(path.as_uri())
            assert page.locator("#injected, img[onerror], a[href^=javascript]").count() == 0
            assert "<b id=injected>bold</b>" in page.inner_text("main")
            assert TOKEN not in path.read_text("utf-8")
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 100)")
            return page

        yield visit
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        assert complaints == []


@pytest.mark.heavy
def test_the_replay_page_searches_and_filters(visit):
    page = visit("replay")
    assert page.locator("article").count() == 25
    assert page.locator("article .comment pre").first.is_visible()
    page.fill("#search", "导入 PADDLE")
    assert page.inner_text("#count") == "3 of 60 issues"
    page.fill("#search", "")
    page.click("[data-action=silent]")
    assert page.inner_text("#count") == "56 of 60 issues"
    page.click("[data-action=silent]")
    page.click("[data-error]")
    assert page.locator("article h3").all_inner_texts() == ["导入失败"] * 3
    page.click("#error")
    page.select_option("#category", "out-of-memory")
    assert page.locator("article").count() == 1
    page.select_option("#category", "")
    page.select_option("#order", "newest")
    assert page.locator("article h3").first.inner_text() == "The weights?"
    page.locator("#more").scroll_into_view_if_needed()
    page.locator("article").nth(49).wait_for()


@pytest.mark.heavy
def test_the_evaluation_page_has_its_charts_and_mistakes(visit):
    page = visit("evaluate")
    assert page.locator("img").count() == 3
    assert "should be hang" in " ".join(page.inner_text(".mistake summary").split())
    assert "loss.backward()" in page.inner_text(".mistake pre")


def test_a_comment_keeps_only_the_bots_own_tags():
    html = comment_html(
        "marker\n<details><summary>More</summary>\n\n`<sub>` <img src=x> ![a](http://h/i.png)"
    )
    assert "<details><summary>More</summary>" in html
    assert "<code>&lt;sub&gt;</code>" in html
    assert "<img" not in html
