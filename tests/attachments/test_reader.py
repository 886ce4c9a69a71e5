"""Downloads and their guards, against servers on loopback."""

import gzip
from datetime import UTC, datetime

import pytest

from bot.attachments import ocr
from bot.attachments.limits import Limits
from bot.attachments.reader import Reader
from bot.domain.thread import Attachment, Comment, Thread
from bot.settings import Settings
from tests.attachments.samples import ERROR, LOG, needs_ocr, screenshot

NOW = datetime(2025, 1, 1, tzinfo=UTC)
READ, UNREAD = (Attachment("a.log", LOG),), (Attachment("a.log", None),)


def gather(forge, body, comments=(), **limits):
    thread = Thread("It fails", body, NOW, author="rita", comments=comments)
    return Reader(f"{forge.origin}/api/v3", lambda: "the-token", Limits(**limits)).gather(thread, Settings())


def redirect(to, **headers):
    return lambda handler: handler.reply(302, headers={"Location": to, **headers})


def without_end(status, chunk, pause=0, **headers):
    def page(handler):
        handler.reply(status, headers=headers)
        while not handler.server.closing.wait(pause):
            handler.wfile.write(chunk)

    return page


def test_the_reporters_files_are_read_and_nobody_elses(forge):
    comments = tuple(
        Comment(1, author, forge.upload(f"{author}.txt", b"step 1"), NOW) for author in ("maya", "rita")
    )
    found = gather(forge, forge.upload("a.log", LOG.encode()), comments)
    assert found == (*READ, Attachment("rita.txt", "step 1"))


def test_another_host_is_not_asked(forge, stranger):
    assert gather(forge, stranger.upload("a.log", LOG.encode())) == ()
    assert not stranger.requests


def test_every_redirect_is_checked(forge, stranger):
    hop = forge.serve("/storage/hop", redirect(stranger.upload("a.log", LOG.encode())))
    assert gather(forge, forge.upload("a.log", redirect(hop))) == UNREAD
    assert len(forge.requests) == 2 and not stranger.requests


def test_no_credentials_follow_a_redirect(forge, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ana password hers")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    forge.serve("/storage/signed", LOG.encode())
    assert gather(forge, forge.upload("a.log", redirect("/storage/signed", **{"Set-Cookie": "a=b"}))) == READ
    sent = [(headers["Authorization"], headers["Cookie"]) for _, headers in forge.requests]
    assert sent == [("token the-token", None), (None, None)]


def test_a_loop_of_redirects_ends(forge):
    assert gather(forge, forge.upload("a.log", redirect("a.log")), redirects=2) == UNREAD
    assert len(forge.requests) == 3


def test_the_body_of_a_redirect_is_not_read(forge):
    target = forge.serve("/storage/signed", LOG.encode())
    assert gather(forge, forge.upload("a.log", without_end(302, b"x", 0.01, Location=target))) == READ


@pytest.mark.parametrize(
    "page",
    [
        lambda handler: handler.reply(404),
        lambda handler: handler.reply(503),
        lambda handler: handler.reply(200, b"<h1>Sign in</h1>", {"Content-Type": "text/html"}),
        lambda handler: handler.reply(200, b"cut short", {"Content-Length": "999"}),
        lambda handler: handler.wfile.write(b"not HTTP"),
        redirect("http://["),
        without_end(200, b"x" * 4096),
        gzip.compress(b"x" * 200_000),
    ],
)
def test_a_failed_download_is_unread_and_spoils_no_other(forge, page):
    body = f"{forge.upload('a.log', page)} {forge.upload('a.log', LOG.encode())}"
    assert gather(forge, body, file_bytes=100_000, unpacked_bytes=100_000) == UNREAD + READ


@pytest.mark.parametrize(
    "page", [without_end(200, b"x", 0.02), lambda handler: handler.server.closing.wait()]
)
def test_slow_files_share_one_deadline(forge, page):
    body = f"{forge.upload('a.log', page)} {forge.upload('a.log', page)}"
    assert gather(forge, body, download_seconds=0.3) == UNREAD * 2
    assert len(forge.requests) <= 1


def test_of_too_many_files_the_last_are_read(forge):
    body = " ".join(forge.upload(f"{number}.log", b"step 1") for number in range(9))
    assert [it.name for it in gather(forge, body, files=2)] == ["7.log", "8.log"]
    assert len(forge.requests) == 2


def test_a_screenshot_is_not_fetched_when_the_text_or_a_file_shows_an_error(forge):
    image = f"![shot]({forge.upload('shot.png', b'')})"
    assert gather(forge, f"{LOG}\n{image}") == ()
    assert gather(forge, f"{forge.upload('a.log', LOG.encode())} {image}") == READ
    assert len(forge.requests) == 1


def test_without_the_extra_a_screenshot_is_unread(forge, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    assert gather(forge, forge.upload("shot.png", b"")) == (Attachment("shot.png", None, from_image=True),)
    assert not forge.requests


@pytest.mark.heavy
@needs_ocr
def test_a_screenshot_is_read_within_the_caps(forge):
    body = " ".join(forge.upload(f"{number}.png", screenshot()) for number in range(3))
    (found,) = gather(forge, body, images=1, ocr_seconds=300)
    assert (found.name, found.from_image) == ("2.png", True) and ERROR in found.text
    assert gather(forge, body, images=1, image_bytes=100)[0].text is None
