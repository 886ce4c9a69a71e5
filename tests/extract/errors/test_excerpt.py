import pytest

from bot.domain.thread import Report
from bot.extract import extract

SITE = "/env/lib/python3.9/site-packages"


def read(body, title=""):
    return extract(Report(title, body, repo="acme/finder"))


@pytest.mark.parametrize(
    "junk",
    [
        "Kindly help",
        "## Example",
        "2.",
        '"""',
        "  10%|█   | 1/10",
        "a.py:3: ResourceWarning: left open",
        "x = f(1)",
    ],
)
def test_what_merely_follows_an_error_is_left_out(junk):
    assert read(f"```\nKeyError: 'a'\n{junk}\n```").excerpt == ("KeyError: 'a'",)


@pytest.mark.parametrize(
    "line",
    ["KeyError: 'a'` occurs at the start", "KeyError: 'a'**.", "KeyError: 'a' 12%|█   | 1/10"],
)
def test_what_shares_the_errors_line_is_left_out(line):
    assert read(f"```\n{line}\n```").excerpt == ("KeyError: 'a'",)


@pytest.mark.parametrize(
    ("log", "end"),
    [
        ("RuntimeError: Loading failed.\nsize mismatch for fc.weight", "size mismatch for fc.weight"),
        ("a.cc:3:9: error: no 'x'\n    3 | x += 1;\n      | ^", "x += 1;"),
        (
            "ld: a.o: undefined reference to symbol 'f'\nlibf.so: DSO missing from command line",
            "command line",
        ),
        ("Segmentation fault\n#0  0x00007f12 in raise ()\n#1  0x00007f34 in Conv::Run (x=1)", "at Conv::Run"),
        ("ValueError: " + "the node failed, " * 50 + "shape [2, 3]", "shape [2, 3]"),
    ],
)
def test_the_telling_end_of_an_error_is_kept(log, end):
    assert read(f"```\n{log}\n```").excerpt[-1].endswith(end)


def test_pythons_own_error_comes_with_the_librarys_line():
    log = (
        'File "app.py", line 2, in main\n    convert(net)\n'
        f'File "{SITE}/other/ops.py", line 9, in clip\n    low = params["min"]\nKeyError: \'min\''
    )
    assert read(log).excerpt[1:4] == (
        "    convert(net)",
        'File "…/other/ops.py", line 9, in clip',
        '    low = params["min"]',
    )


def test_an_error_in_a_sentence_or_the_title_is_not_quoted_back():
    for evidence in (read("I get `KeyError: 'a'` every time."), read("Help.", "KeyError: 'a'")):
        assert (evidence.error.message, evidence.excerpt) == ("KeyError: 'a'", ())


@pytest.mark.parametrize(
    "before",
    [
        "```\nImportError: no libGL\n```\nI fixed that by installing it, and now I get:",
        "```\nImportError: no libGL\n```\n这个问题解决后，又出现了",
        "```\nWARNING 03-04 10:20:30 ops.py:9] ImportError: no fast kernels\n```",
        "```\nTraceback (most recent call last):\n"
        '  File "collect_env.py", line 3, in f\n    g()\nOSError: no pip\n```',
        "```\n_configtest.c:1:10: fatal error: sys/endian.h: No such file or directory\n```",
    ],
)
def test_an_earlier_error_that_is_not_the_failure(before):
    assert read(f"{before}\n```\nKeyError: 'a'\n```").error.type == "KeyError"


def test_the_title_names_the_error_by_its_class():
    assert read("```\nOSError: no cache\nKeyError: 'a'\n```", "训练时KeyError").error.type == "KeyError"


def test_a_fallback_import_is_not_the_failure():
    log = (
        "ImportError: dlopen failed\nDuring handling of the above exception, another exception occurred:\n"
        "ModuleNotFoundError: No module named '_native'"
    )
    assert read(log, "ModuleNotFoundError: No module named '_native'").error.type == "ImportError"
