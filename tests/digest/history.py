"""A small tracker's history, and the command that digests it."""

import json
from datetime import UTC, datetime, timedelta

import typer
from typer.testing import CliRunner

from bot.cli.digest import command
from bot.digest.period import Period
from bot.digest.sources import digest_of_records
from bot.files.datasets import parse_records
from bot.files.models import load_knowledge
from bot.reply.marker import Marker
from bot.settings import Settings
from tests.ways import environment

END = datetime(2024, 6, 10, tzinfo=UTC)
ROTARY = "AttributeError: 'LanternConfig' object has no attribute 'rotary_base'"
TELLINGS = (
    ("Loading fails", "It stops at once."),
    ("加载模型时报错", "按照文档操作以后出现下面的错误，请问怎么解决？"),
    ("Crash in the demo", "I followed the README."),
    ("程序无法运行", "运行示例程序的日志如下。"),
)


def ago(days):
    return (END - timedelta(days=days)).isoformat()


def traceback(error, function="load", home="rita"):
    frame = f'File "/home/{home}/lantern/lantern/model.py", line 7, in {function}'
    return f"```\nTraceback (most recent call last):\n  {frame}\n    run()\n{error}\n```"


def said(author, body, days, **more):
    role = "MEMBER" if author == "maya" else "NONE"
    return {"author": author, "author_association": role, "body": body, "created_at": ago(days), **more}


def advice(days, kind="diagnosis", up=0, down=0, **marker):
    body = f"{Marker(kind=kind, **marker).line()}\nAdvice."
    return said("issue-medic[bot]", body, days, reactions={"+1": up, "-1": down})


class History:
    def __init__(self):
        self.rows = []
        self.add("Is there a paper about this?", "I would like to cite the project.", 200)

    def add(self, title, body, days, **more):
        number = len(self.rows) + 1
        url = f"https://github.com/acme/lantern/issues/{number}"
        row = {"url": url, "title": title, "body": body, "created_at": ago(days), "author": f"user{number}"}
        self.rows.append(row | {"state": "open", "comments": []} | more)
        return f"acme/lantern#{number}"

    def report(self, error, days, version=None, function="load", **more):
        title, words = TELLINGS[len(self.rows) % len(TELLINGS)]
        stated = f"\n\nlantern version: {version}" if version else ""
        log = traceback(error, function, f"user{len(self.rows)}")
        return self.add(more.pop("title", title), f"{words}{stated}\n\n{log}", days, **more)

    def reports(self, error, *days, **more):
        return [self.report(error, day, **more) for day in days]

    def lines(self):
        return "".join(json.dumps(row) + "\n" for row in self.rows)

    def digest(self, **settings):
        records = parse_records("issues.jsonl", self.lines().encode())
        return digest_of_records(records, Period.week_before(END), Settings(**settings), load_knowledge())

    def alerts(self):
        return [
            [it["kind"] for it in group["reasons"]] for group in self.digest()["groups"] if group["alert"]
        ]


def run(*arguments, variables=None):
    app = typer.Typer()
    app.command()(command)
    with environment(variables or {}):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
