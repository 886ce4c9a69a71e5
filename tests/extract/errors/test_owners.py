import pytest

from bot.domain.thread import Report
from bot.extract import extract

SITE = "/env/lib/python3.9/site-packages"


def traceback(*frames, error="KeyError: 1"):
    frames = [it if isinstance(it, tuple) else (it, "step()") for it in frames]
    lines = [f'  File "{path}", line 3, in <module>\n    {code}' for path, code in frames]
    return "\n".join(("Traceback (most recent call last):", *lines, error))


def read(body, repo="acme/Finder", **more):
    return extract(Report("", body, repo=repo), **more)


@pytest.mark.parametrize(
    ("paths", "owners"),
    [
        (["app.py", f"{SITE}/finder/a.py", f"{SITE}/torch/b.py"], "reporter project library"),
        (["train.py", "/home/me/Finder-master/utils/a.py"], "project project"),
        (["tools/train.py", "/work/renamed/utils/a.py"], "project project"),
        (["/src/finder-2.1/my_test.py", "/src/finder-2.1/val.py"], "reporter project"),
        (["train.py", f"{SITE}/torch/b.py"], "unknown library"),
        (["<stdin>", f"{SITE}/finder-1.0-py3.9.egg/finder/a.py"], "reporter project"),
        (["/envs/finder/lib/python3.9/json/decoder.py"], "library"),
        (["..", "."], "unknown unknown"),
    ],
)
def test_whose_each_frame_is(paths, owners):
    assert [it.owner for it in read(traceback(*paths)).error.stack] == owners.split()


def test_a_prompt_shows_that_a_relative_script_is_the_projects():
    evidence = read("me@box:~/Finder$ python train.py\n" + traceback("train.py"))
    assert evidence.error.in_project
    assert evidence.ran_stock


def test_a_package_under_another_name():
    log = traceback(f"{SITE}/seeker/a.py")
    assert not read(log).error.in_project
    assert read(log, packages=["Seeker"]).error.in_project
    assert read(log, repo="acme/seeker-pytorch").error.in_project
    assert read(traceback("/src/Lookup-main/lib/a.py"), aliases=["lookup"]).error.in_project


def test_the_frame_that_matters_is_no_decorators():
    wrapper = (f"{SITE}/finder/wrap.py", "return f(*args, **kwargs)")
    error = read(traceback("app.py", f"{SITE}/finder/a.py", wrapper, f"{SITE}/torch/b.py")).error
    assert (error.own_frame.file, error.library, error.in_project) == ("a.py", "torch", False)


@pytest.mark.parametrize(
    "log",
    [
        "src/net.py:7: in build\n    grow(x)\nE   KeyError: 1",
        "    src/net.py:7 build  *\n        grow(x)\n    KeyError: 1",
        "File “src/net.py”, line 7, in build\ngrow(x)\nKeyError: 1",
        "│ src/net.py:7 in build  │\n│   6 │   x = 1  │\n│ ❱ 7 │   grow(x)  │\n╰────╯\nKeyError: 1",
        'KeyError: 1\nIn full:\n```\n  File "src/net.py", line 7, in build\n    grow(x)\nKeyError: 1\n```',
    ],
)
def test_frames_however_they_are_printed(log):
    frame = read(log).error.own_frame
    assert (frame.place, frame.function, frame.code) == ("net.py:7", "build", "grow(x)")


def test_a_caught_exception_takes_its_callers_from_the_next():
    first = traceback(f"{SITE}/urllib3/a.py", error="OSError: no route")
    chain = "The above exception was the direct cause of the following exception:"
    error = read(f"{first}\n{chain}\n{traceback('app.py', error='RuntimeError: gave up')}").error
    assert (error.message, error.own_frame.path) == ("OSError: no route", "app.py")


@pytest.mark.parametrize(
    ("log", "file"),
    [
        (traceback(("app.py", "import torch"), "/home/me/torch.py"), "torch.py"),
        (traceback("paddle.py", error="AttributeError: module 'paddle' has no attribute 'nn'"), "paddle.py"),
        ("ImportError: cannot import name 'Random' from 'random' (/home/me/random.py)", "random.py"),
        (traceback(("app.py", "import helpers"), "/home/me/helpers.py"), None),
        (traceback(("app.py", "from lib.logging import log"), "/home/me/lib/logging.py"), None),
        (traceback(("app.py", "import random"), "/usr/lib/python3.9/random.py"), None),
    ],
)
def test_a_local_file_that_hides_a_library(log, file):
    assert read(log).shadowed == file
