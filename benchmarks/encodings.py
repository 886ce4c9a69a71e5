"""How often a report keeps its language and its error when it is saved in another encoding, or damaged."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import typer

from bot.domain.errors import InputError
from bot.domain.thread import Report
from bot.extract import extract
from bot.files.datasets import read_all
from bot.files.text import decode

ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk", "cp1252")


def cut(encoding: str) -> Callable[[str], bytes]:
    return lambda text: f"{text}\n完".encode(encoding)[:-1]


def saved(encoding: str) -> Callable[[str], bytes]:
    return lambda text: text.encode(encoding)


FORMS = {name: saved(name) for name in ENCODINGS} | {
    f"{name}, cut mid-character": cut(name) for name in ("utf-8", "utf-16", "gbk")
}


def reading(text: str) -> tuple[str, str | None]:
    evidence = extract(Report("", text))
    return evidence.language, evidence.key_line


def main(data: list[Path]) -> None:
    clean = {text: reading(text) for text in (f"{it.title}\n\n{it.body}" for it in read_all(data))}
    for form, save in FORMS.items():
        files = {}
        for text in clean:
            with suppress(UnicodeEncodeError):  # nobody has this report in this encoding
                files[text] = save(text)
        same = refused = 0
        for text, content in files.items():
            try:
                read = decode(content, form)
                same += read == text or reading(read) == clean[text]
            except InputError:
                refused += 1
        print(f"{form}: {same} of {len(files)} the same ({same / len(files):.1%}), {refused} refused")


if __name__ == "__main__":
    typer.run(main)
