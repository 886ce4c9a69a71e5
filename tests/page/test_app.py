import gzip
import tempfile

import pytest
from structlog.testing import capture_logs

from bot.page.paste import MAX_BYTES
from bot.project import Project
from tests.cli.running import OUT_OF_MEMORY, TOKEN
from tests.page.visiting import ERROR, FAQ, LOG, client, marked, section, upload


def test_the_root_error_is_marked_and_explained():
    page = client().post("/", data={"text": "loading\n" * 50 + LOG + "closing\n" * 20}).text
    assert marked(page) == [ERROR]
    assert "<h1>The tile cache is stale</h1>" in page
    assert "Stop another worker first." in section(page, "causes")
    assert "guess" not in section(page, "causes")
    assert "49 lines above" in page and "17 lines below" in page
    assert '<span class="frame">    cache.read()</span>' in page


def test_a_guess_is_shown_as_one():
    page = client("thresholds: {comment: 1}").post("/", data={"text": OUT_OF_MEMORY}).text
    assert "A guess" in section(page, "causes")


def test_the_projects_own_answer_is_quoted():
    project = Project(
        {"docs/faq.md": FAQ.replace("tiles`", "tiles/<a href=x>`")},
        link_prefix="https://forge.example/acme/lantern/blob/1",
    )
    page = client(project=project).post("/", data={"text": LOG}).text
    assert "<code>~/.cache/tiles/" in page and "<a href=x" not in page
    assert 'href="https://forge.example/acme/lantern/blob/1/docs/faq.md#' in page


def test_only_what_is_missing_is_asked_for():
    def filing(text):
        return section(client().post("/", data={"text": text}).text, "filing")

    assert "The command that you ran" in filing("it does not work")
    assert "The command that you ran" not in filing(LOG) and "PyTorch2.1.0" in filing(LOG)


@pytest.mark.parametrize(
    ("path", "accepted", "settings", "tag"),
    [
        ("/", "zh-TW,en;q=0.5", "{}", "zh-Hans"),
        ("/", "zh;q=0.3,en-GB;q=0.8", "language: zh", "en"),
        ("/?lang=en", "zh-CN", "{}", "en"),
        ("/?lang=xx", "fr", "language: zh", "zh-Hans"),
        ("/", "", "{}", "en"),
    ],
)
def test_the_language_is_the_visitors(path, accepted, settings, tag):
    assert f'<html lang="{tag}">' in client(settings).get(path, headers={"Accept-Language": accepted}).text


@pytest.mark.parametrize(
    "data",
    [
        *(f"开始训练，正在读取数据\n{LOG}".encode(it) for it in ("utf-8-sig", "utf-16", "gbk")),
        LOG.replace("\n", "\r\n").replace("RuntimeError", "\x1b[31mRuntimeError\x1b[0m").encode(),
        gzip.compress(LOG.encode()),
        ("a step went well\n" * 30_000 + LOG + "a worker left\n" * 30_000).encode(),
    ],
    ids=["bom", "utf-16", "gbk", "terminal", "gzip", "long"],
)
def test_a_file_is_read_however_it_was_saved(data):
    assert marked(client().post("/", data=upload(data)).text) == [ERROR]


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b" \n", 400, "nothing to read"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), 400, "screenshot"),
        (bytes(range(32)) * 50, 400, "could not be read"),
        (gzip.compress(b"a" * 3 * MAX_BYTES), 400, "could not be read"),
        (b"a" * MAX_BYTES, 413, "over 2 MiB"),
    ],
    ids=["blank", "image", "binary", "bomb", "large"],
)
def test_a_refusal_names_its_cause_and_offers_the_form_again(data, status, words):
    response = client().post("/", data=upload(data))
    assert response.status_code == status
    assert words in response.text and "<textarea" in response.text


def test_a_secret_is_never_sent_back():
    for more in ({}, upload(b"\x89PNG\r\n\x1a\n" + bytes(50))):
        page = client().post("/", data={"title": TOKEN, "text": f"{LOG.strip()} {TOKEN}", **more}).text
        assert TOKEN[4:] not in page and "tile cache" in page
    assert "revoke it" in client().post("/", data={"text": f"token={TOKEN}\n{LOG}"}).text


def test_an_upload_never_reaches_the_disk(monkeypatch):
    rolled = []
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda file: rolled.append(file))
    body = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%s\r\n--b--\r\n'
    data = body % ("a step\n" * 150_000 + LOG).encode()
    page = client().post("/", data=data, content_type="multipart/form-data; boundary=b").text
    assert marked(page) == [ERROR] and not rolled


def test_a_crash_logs_none_of_the_paste(caplog):
    def earlier(thread):
        raise ValueError(thread.body)

    with capture_logs() as logs:
        response = client(earlier=earlier).post("/", data={"text": LOG})
    assert response.status_code == 500 and logs[0]["exception"] == "ValueError"
    assert "tile cache" not in f"{logs}{caplog.text}{response.text}"


@pytest.mark.parametrize("path", ["/", "/no/page", "/static/page.js"])
def test_every_response_has_the_policy(path):
    with client().get(path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert "Set-Cookie" not in response.headers
