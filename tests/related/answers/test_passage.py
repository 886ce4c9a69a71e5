import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.extract import redact
from bot.related import Reply, fate_of
from bot.related.answers.model import shipped_model
from bot.related.answers.passage import passage_of, text_of
from bot.related.answers.pieces import pieces_of
from tests.related.samples import ANSWER


def passage(body):
    return text_of(passage_of(pieces_of(body), shipped_model()))


@pytest.mark.parametrize(
    "body",
    [
        f"Hi @ana, thanks for the report! {ANSWER} Let me know if that helps.",
        f"Hello Ana,\n\n{ANSWER}\n\nBest regards,\nMaya",
        f"> It stops at the first step\n\n@ana {ANSWER}",
        f"{ANSWER} ![plot](https://example.com/a.png) <img src='https://example.com/b.png'>",
        f"<b>{ANSWER}</b> <!-- a note to myself --> 🚀",
        f"{ANSWER}\n\nOn Tue, 9 Jul 2024 at 12:07, Ana wrote:\nYou need to set the other option.",
        f"{ANSWER}\n\n<details>\nYou need to set the other option.\n</details>",
        f"~~You need to set the other option.~~ {ANSWER}",
        f"{ANSWER}\n\nI will close this for now. Feel free to reopen it.",
    ],
)
def test_only_the_answer_is_left(body):
    assert passage(body) == ANSWER


def test_a_chinese_greeting_goes():
    assert (
        passage("@ana 您好，需要把学习率调小，再重新训练。感谢您的关注！") == "需要把学习率调小，再重新训练。"
    )


def test_code_stays_as_written_with_the_words_before_it():
    body = "You need to wrap the function:\n```python\n@no_grad()\ndef run():\n    return a<b>c\n```"
    assert passage(body) == "You need to wrap the function:\n@no_grad()\ndef run():\n    return a<b>c"


def test_a_link_becomes_text():
    body = "You need to set `--half` as [the guide](https://example.com/guide) says."
    assert passage(body) == "You need to set `--half` as the guide (https://example.com/guide) says."


def test_code_that_is_cut_short_says_so():
    lines = passage(
        "You need to use this:\n```\n" + "".join(f"step{it}()\n" for it in range(20))
    ).splitlines()
    assert lines[-2:] == ["step3()", "…"]


def test_a_secret_is_masked_before_the_passage_is_cut():
    token = "ghp_" + "a1B2c3D4e" * 4
    reply = Reply(f"You need to set the token, so use `export GITHUB_TOKEN={token}`.", by_maintainer=True)
    found = fate_of(False, [reply], redact=redact).solutions[0].passage
    assert "export GITHUB_TOKEN" in found and token not in found


@given(
    st.lists(
        st.sampled_from([ANSWER, "需要升级。", "\n", "\n```\n", "`", " ", "x" * 90, "<!--", "\ud800"]),
        max_size=40,
    )
)
def test_a_passage_is_short(parts):
    found = passage("".join(parts))
    assert len(found) <= 500 and len(found.splitlines()) <= 6
