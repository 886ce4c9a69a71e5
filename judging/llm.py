"""python -m judging.llm: have a large model answer the bot's requests, and write sheets of the comments."""

import json
import statistics
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer
from pydantic import HttpUrl, SecretStr, TypeAdapter

from bot.cli.terminal import say, show_table, tracked
from bot.domain.errors import InputError
from bot.files.models import load_knowledge
from bot.files.records import Record
from bot.llm.consulting import consult
from bot.llm.endpoint import Endpoint
from bot.llm.instructions import instructions
from bot.llm.request import Request
from bot.llm.source import SourceFile, Sources
from bot.offline.bench import Bench
from bot.settings import Settings
from judging import sheets
from judging.comments import Comment
from judging.issues import read_ids, read_issues
from judging.projects import situated

app = typer.Typer(no_args_is_help=True, add_completion=False)
Data = Annotated[list[Path], typer.Argument(help="Data sets that hold the issues.")]

REQUESTS = TypeAdapter(dict[str, Request])  # by the issue's id, in the order of their numbers
TASK = """\
Each numbered entry in the pages is one request to a language model, with its system and user messages.
Answer each as that model, by itself, from nothing but its text and what you know.
Write answers.jsonl in this folder, a line for each: {"id": NUMBER, "reply": THE JSON OBJECT ASKED FOR}
"""


@app.command()
def requests(
    data: Data,
    ids: Annotated[Path, typer.Option(help="A file of issue ids.")],
    out: Annotated[Path, typer.Option(help="A new folder for the pages.")],
    size: Annotated[int, typer.Option(help="Requests for each answering model.")] = 50,
    bare: Annotated[bool, typer.Option(help="Give the report as written, and no notes.")] = False,
    clones: Annotated[
        Path | None, typer.Option(help="Use earlier issues, and the git directories OWNER+NAME here.")
    ] = None,
) -> None:
    """Write the exact requests as pages."""
    issues, knowledge = read_issues(data), load_knowledge()
    made = {}
    for it in tracked(situated(read_ids(ids), issues, clones), "Reading"):
        clone = clones and clones / it.record.repo.replace("/", "+")
        sources = _sources(clone, it.record) if clone and clone.exists() else None
        bench = Bench(knowledge, it.earlier, it.project, sources)
        if request := _bare(it.record, bench) if bare else bench.request(it.record.thread(), Settings()):
            made[it.record.id] = request
    texts = ((name, f"--- SYSTEM\n{it.instructions}\n--- USER\n{it.question}") for name, it in made.items())
    sheets.write_sheets([sheets.Entry(*it) for it in texts], out, size)
    for sheet in out.glob("sheet-*"):
        (sheet / "README.txt").write_text(TASK)
    (out / "requests.json").write_bytes(REQUESTS.dump_json(made))
    sizes = [it.tokens for it in made.values()]
    say(f"{len(made)} requests; estimated tokens: median {statistics.median(sizes):.0f}, most {max(sizes)}")


@app.command()
def comments(
    data: Data,
    answered: Annotated[Path, typer.Option(help="The folder of `requests`, with its answers.")],
    out: Annotated[Path, typer.Option(help="A new folder for the sheets and their key.")],
    size: Annotated[int, typer.Option(help="Entries for each judge.")] = 110,
) -> None:
    """Serve the answers from loopback to the bot's own client, and write sheets of the resulting comments."""
    issues, bench = read_issues(data), Bench(load_knowledge())
    made = REQUESTS.validate_json((answered / "requests.json").read_bytes())
    lines = (line for path in answered.glob("sheet-*/answers.jsonl") for line in path.read_text().split("\n"))
    answers = {int(it["id"]): it["reply"] for it in map(json.loads, filter(str.strip, lines))}
    if missing := [number for number in range(1, len(made) + 1) if number not in answers]:
        raise InputError(f"{answered}: no answer to {missing}")
    entries, outcomes = [], Counter[str]()
    with _serving({it.question: answers[number] for number, it in enumerate(made.values(), 1)}) as endpoint:
        for name, request in made.items():
            consultation = consult(endpoint, request)
            outcomes[consultation.reason] += 1
            outcome = bench.outcome(issues[name].thread(), Settings(), consultation=consultation)
            if outcome.comment:
                cited = outcome.opinion.answers if outcome.opinion else ()
                comment = Comment(_unsigned(outcome.comment), answers=cited)
                entries.append(sheets.comment_entry(issues[name], comment, issues))
    sheets.write_sheets(entries, out, size)
    show_table(("reply", "count"), outcomes.most_common())
    say(f"{len(entries)} comments")


def _sources(clone: Path, record: Record) -> Sources:
    """The default branch as it was when the issue was opened, so that it cannot hold the fix."""

    def git(*arguments: str) -> str:
        ran = subprocess.run(["git", "-C", clone, *arguments], capture_output=True, check=False)
        return ran.stdout.decode(errors="replace")

    def read(paths: list[str], version: str | None) -> SourceFile | None:
        commit = git("rev-list", "-1", "--first-parent", f"--before={record.created_at}", "HEAD").strip()
        files = (SourceFile(path, git("show", f"{commit}:{path}")) for path in paths if commit)
        return next((it for it in files if it.text), None)

    return read


def _bare(record: Record, bench: Bench) -> Request:
    language = bench.case(record.thread(), Settings()).language
    report = sheets.comment_entry(record.model_copy(update={"comments": (), "row": {}}), Comment(""), {}).text
    return Request(
        instructions(language, with_notes=False), report.removeprefix("--- ").removesuffix("\n--- COMMENT\n")
    )


def _unsigned(comment: str) -> str:
    """A judge is not told who wrote a comment, and the footer would tell."""
    return comment.rpartition("\n<sub>")[0]


@contextmanager
def _serving(replies: Mapping[str, object]) -> Iterator[Endpoint]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = replies[body["messages"][-1]["content"]]
            content = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = HttpUrl(f"http://127.0.0.1:{server.server_port}/v1")
        yield Endpoint(url=address, model="recorded", key=SecretStr(""))
        server.shutdown()


if __name__ == "__main__":
    app()
