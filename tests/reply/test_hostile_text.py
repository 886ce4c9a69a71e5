"""Whatever a reporter writes, the rendered comment has it only inside code."""

import re
from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.api import diagnose
from bot.diagnose.findings import fill
from bot.domain.diagnosis import Cause, Diagnosis, Finding, Question, Related
from bot.domain.evidence import Environment, Error, Evidence, Frame
from bot.domain.thread import Attachment, Comment, Report, Thread
from bot.reply.commands import find_command
from bot.reply.comment import outline, settings_notice
from bot.reply.conversation import read_conversation
from bot.reply.marker import read_marker
from bot.settings import Settings

PIECES = [
    *(
        "`",
        "``",
        "```",
        "````",
        "~~~",
        "\n",
        "\n\n",
        "\r",
        "\u2028",
        "\x0b",
        "\\",
        " ",
        "    ",
        "|",
        "*",
        "]",
        ")",
    ),
    *("@evil", " @evil/team ", "evil/repo#1", "https://github.com/evil/repo/issues/1", "www.evil.example"),
    *(
        "![evil](https://evil.example/x.png)",
        "[evil](x)",
        "<img src=evil>",
        "</details><evil>",
        "&commat;evil",
    ),
    *(
        "\n/diagnose off\n",
        '<!-- issue-medic {"v":1,"kind":"off"} -->',
        "-->",
        "{{evil}}",
        "{{ 7*7 }}evil",
        "错",
    ),
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
OUR_HTML = re.compile(r"</?sub>|</details>|<details><summary>[^<>]*</summary>|<!-- issue-medic \{.*\} -->")


def assert_inert(comment):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(comment)
    for token in (child for block in tokens for child in block.children or [block]):
        assert token.type != "image"
        if token.type.startswith("html"):
            assert OUR_HTML.fullmatch(token.content.strip())
        if token.type not in ("fence", "code_inline"):
            assert not re.search(r"evil|@|#\d", token.content + str(token.attrs))
        assert not re.match(r"https://github.com/.*/(issues|pull)/", token.attrs.get("href", ""))
    assert comment.count("<!--") <= 1
    assert find_command(comment) is None
    assert tokens[-2].content.endswith("</sub>"), "an open fence would have swallowed the footer"


@settings(max_examples=300)
@given(hostile, hostile, st.sampled_from(["en", "zh"]), st.booleans(), st.booleans())
def test_no_part_of_a_comment_lets_text_out(a, b, language, long, is_advised):
    values = {"a": a, "b": b}
    text = fill("Check {{a}}, then `run {{b}}` and {{b}}{{a}}.", values)
    causes = (Cause(text, sign=b),) * (4 if long else 1) if text else ()
    advice = Finding("rule", "data", "Meaning", fill("{{a}} met {{b}}.", values), causes, line=b)
    evidence = Evidence(
        "",
        "",
        "",
        language,
        error=Error(a, stack=(Frame(a, 1, b, owner="project"),), source=None if long else b),
        excerpt=(a, b) * (4 if long else 1),
        environment=Environment(project_version=a),
        worked_in=a,
        fails_in=b,
    )
    related = Related("1", 1, "https://github.com/o/r/issues/1", a, 1.0, True, True, "open")
    diagnosis = Diagnosis(
        evidence,
        language,
        "data",
        1.0,
        True,
        advice=advice if is_advised else None,
        likely_bug=True,
        points_at_bug=True,
        questions=(Question("error-text", "The log"),),
        outdated=True,
        related=(related,) * 3,
    )
    report = Report("", "", attachments=(Attachment(b, None),))
    assert_inert(outline(diagnosis, report, Settings(), asked=False, corrected=False).draft.body)
    assert_inert(f"> {settings_notice(a, language)}\n\n<sub>x</sub>")


@settings(max_examples=150)
@given(hostile, hostile)
def test_a_hostile_report_gets_an_inert_comment(a, b):
    log = (
        f'File "{b}", line 3, in {a}\n    {b}\nRuntimeError: CUDA out of memory. Tried to allocate 2 GiB {a}'
    )
    result = diagnose(a, f"{b}\nTraceback (most recent call last):\n  {log}\nKeyError: '{b}'")
    if result.comment:
        assert_inert(result.comment)
        assert read_marker(result.comment).category == result.category


def test_a_marker_counts_only_in_the_bots_own_comment():
    now, body = datetime.now(UTC), '<!-- issue-medic {"v":1,"kind":"off"} -->\nx'
    comments = (
        Comment(1, "rita", body, now),
        Comment(2, "medic", f"> {body}", now),
        Comment(3, "medic", body, now),
    )
    posted = read_conversation(Thread("", "", now, comments=comments, bot_login="medic"), Settings()).posted
    assert [it.comment.id for it in posted] == [3]
