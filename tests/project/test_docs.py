import pytest

from bot.domain.thread import Report
from bot.extract import extract
from bot.project import Project

ERROR = "RuntimeError: the tile cache was written by another worker"
FAQ = f"""# FAQ

## {ERROR}

Delete `~/.cache/tiles`, then
run it again:

```sh
rm -r ~/.cache/tiles
```

## ModuleNotFoundError: No module named 'gdal'

Install it with conda.

## ImportError: libproj.so: cannot open shared object file: No such file or directory

Install the `proj` package.

## Why are exported tiles completely black?

Pass `--stretch`, since viewers show only eight bits.
"""


def ask(files, body="", title="Help", prefix=""):
    return Project(files, link_prefix=prefix).answers(extract(Report(title, body)))


def test_a_heading_that_is_the_error_is_quoted_and_linked():
    [answer] = ask({"docs/my faq.md": FAQ}, ERROR, prefix="https://example.com/a/b/blob/abc")
    assert answer.quote == "Delete `~/.cache/tiles`, then run it again:\nrm -r ~/.cache/tiles"
    assert answer.source == (
        "https://example.com/a/b/blob/abc/docs/my%20faq.md#runtimeerror-the-tile-cache-was-written-by-another-worker"
    )
    assert answer.clues["likeness"] > 0.9
    assert all(0 <= it <= 1 for it in answer.clues.values())


@pytest.mark.parametrize(
    "error",
    [
        "ModuleNotFoundError: No module named 'cv2'",
        "ImportError: libgthread-2.0.so.0: cannot open shared object file",
        "FileNotFoundError: [Errno 2] No such file or directory: '../VERSION'",
        "RuntimeError: the worker died",
        "RuntimeError:",
    ],
)
def test_another_error_in_the_same_words_gets_nothing(error):
    assert ask({"FAQ.md": FAQ}, error, title=error) == []


def test_a_symptom_finds_its_question_but_a_topic_does_not():
    [answer] = ask({"FAQ.md": FAQ}, title="Exported tiles are completely black")
    assert answer.source == "FAQ.md#why-are-exported-tiles-completely-black"
    assert ask({"FAQ.md": FAQ}, title="Tiles are slow to load") == []


def test_a_chinese_question():
    page = "# 常见问题\n\n**Q1：如何用训练好的模型批量预测新数据？**\n\nA：运行 `infer.py` 并传入目录。"
    page += "\n\n**Q2：如何导出？**\n\n见下文。"
    [answer] = ask({"README.md": page}, title="请问怎么用训练好的模型对新数据批量预测")
    assert (answer.source, answer.quote) == ("README.md#常见问题", "运行 `infer.py` 并传入目录。")


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("faq.md", f"# Help\n\n**{ERROR}**\n\nDelete the cache.\n\n**Is there a logo?**\n\nYes."),
        ("faq.md", f"# Help\n\n- `{ERROR}`\n\n  Delete the cache.\n- Is there a logo?\n\n  Yes."),
        ("a.md", f"# Help\n<details><summary>{ERROR}</summary>\n\nDelete the cache.\n</details>"),
        ("a.md", f"\ufeffHelp\r\n====\r\nIf it fails:\r\n```\r\n{ERROR}\r\n```\r\nDelete the cache.\r\n"),
        (
            "a.md",
            f"# Help\nIt fails:\n```\n{ERROR}\n```\n```{{tip}}\nDelete the [cache](a.md).![](b.png)\n```",
        ),
        (
            "a.rst",
            f"====\nHelp\n====\n\nIt fails::\n\n  {ERROR}\n\nDelete the `cache <a.html>`_.\n\n.. image:: a",
        ),
    ],
)
def test_each_way_of_writing_an_item(path, page):
    [answer] = ask({path: page}, ERROR)
    assert (answer.source, answer.quote) == (f"{path}#help", "Delete the cache.")


def test_a_repeated_heading_is_numbered_and_code_holds_no_heading():
    page = f"# Errors\nNone.\n```\n# Errors\n```\n# Errors\nIt fails with `{ERROR}`\n\nDelete the cache."
    assert ask({"faq.md": page}, ERROR)[0].source == "faq.md#errors-1"


def test_a_quote_is_short_plain_and_redacted():
    token = "ghp_" + "a1B2c3D4e5" * 3 + "a1B2c3"
    page = f"# {ERROR}\n<!-- hidden -->Set <b>it</b> to {token}.<img src=x>\n\n" + "Try more. " * 200
    [answer] = ask({"faq.md": page}, ERROR)
    assert answer.quote.startswith("Set it to ")
    assert answer.quote.endswith("Try more.")
    assert len(answer.quote) <= 500
    assert token not in answer.quote
    [answer] = ask({"faq.md": f"# {ERROR}\n" + "- Delete the cache\n" * 9}, ERROR)
    assert answer.quote.count("\n") == 5


def test_a_line_that_many_failures_print_needs_the_heading_too():
    line = "CMake Error: some variables are used in this project, but they are set to NOTFOUND"
    files = {"faq.md": f"# GDAL_LIBRARY not found\n```\n{line}\n```\nInstall GDAL first."}
    assert ask(files, f"```\n{line}\nGDAL_LIBRARY\n```")[0].quote == "Install GDAL first."
    assert ask(files, f"```\n{line}\nBoost_DIR\n```") == []
