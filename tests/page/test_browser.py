"""The page in real Chromium."""

import shutil
import threading

import pytest

from bot.page import local
from tests.page.visiting import ERROR, LOG, site

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def address():
    with local.listen(0) as listener:
        server = local.server_for(site(), listener)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{local.HOST}:{server.port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])


@pytest.fixture
def visit(browser, address):
    """No visit may break the policy, raise an error or load anything from elsewhere."""
    requests, complaints = [], []

    def visit(**options):
        page = browser.new_page(**options)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(address)
        return page

    yield visit
    assert not complaints
    assert all(it.startswith(address) for it in requests)


def check(page, text):
    page.fill("#text", text)
    page.click("#paste button")
    page.wait_for_selector("#filing")


def test_it_works_without_javascript_and_keeps_the_result_in_the_other_language(visit):
    page = visit(java_script_enabled=False, locale="zh-CN")
    page.set_input_files("#file", {"name": "a.log", "mimeType": "text/plain", "buffer": LOG.encode("utf-16")})
    page.click("#paste button")
    assert page.inner_text("mark") == ERROR and page.inner_text("h1") == "瓦片缓存已过期"
    page.click("text=English")
    page.wait_for_selector("html[lang=en]")
    assert page.inner_text("mark") == ERROR and page.inner_text("h1") == "The tile cache is stale"


def test_the_keyboard_reaches_the_new_issue(visit):
    page = visit()

    def tab_to(selector):
        for _ in range(8):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus-visible").count():
                return True
        return False

    assert tab_to("#text")
    page.keyboard.insert_text(LOG)
    page.keyboard.press("Control+Enter")
    page.wait_for_selector("mark")
    assert tab_to("a[href*='/issues/new']")


@pytest.mark.parametrize("steps", [0, 400_000])
def test_a_dropped_file_of_any_size_is_read(visit, steps):
    page = visit()
    files = page.evaluate_handle(
        """([steps, log]) => {
            const files = new DataTransfer();
            files.items.add(new File(["a step went well\\n".repeat(steps), log], "run.log"));
            return files;
        }""",
        [steps, LOG],
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": files})
    assert page.is_visible("#shortened") == bool(steps)
    page.keyboard.press("Enter")
    assert page.inner_text("mark") == ERROR


def test_pasted_markup_stays_text(visit, address):
    markup = f'` </textarea></pre>"><img src=x id=injected> ![a]({address}a) [b]({address}b) {{{{7*7}}}}'
    page = visit()
    page.fill("#title", markup)
    check(page, f"{LOG.strip()} {markup}")
    assert "id=injected" in page.inner_text("mark") and "</textarea>" in page.inner_text("#causes")
    assert not page.locator(f"#injected, main img, a[href='{address}b']").count()


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_nothing_overflows_a_small_phone(visit, locale):
    page = visit(viewport={"width": 320, "height": 600}, locale=locale)
    check(page, LOG.replace("render.py", "a" * 300).strip() + "b" * 300)
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(visit, scheme):
    page = visit(color_scheme=scheme)
    check(page, LOG)
    lightness, least = page.evaluate(
        """() => {
            const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
            const light = (color) => color.match(/\\d+/g).slice(0, 3)
                .reduce((sum, it, at) => sum + linear(it / 255) * [0.2126, 0.7152, 0.0722][at], 0.05);
            const behind = (it) => {
                const color = getComputedStyle(it).backgroundColor;
                return color.startsWith("rgb(") ? light(color) : behind(it.parentElement);
            };
            const ratios = [...document.body.querySelectorAll("*")].filter((it) => it.innerText?.trim())
                .map((it) => light(getComputedStyle(it).color) / behind(it));
            return [behind(document.body), Math.min(...ratios.map((it) => Math.max(it, 1 / it)))];
        }"""
    )
    assert (lightness < 0.5) == (scheme == "dark") and least >= 4.5


def test_the_draft_can_be_copied(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    check(page, LOG)
    page.click("#filing summary")
    page.click("#copy")
    page.wait_for_selector("text=Copied")
    assert ERROR in page.evaluate("navigator.clipboard.readText()")
