"""New files that never replace old ones."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from bot.domain.errors import InputError


@contextmanager
def created(paths: Sequence[Path], mode: int = 0o666) -> Iterator[list[TextIO]]:
    """The files, open for writing. They have `mode` from the start, and are removed if the block fails."""
    opener = partial(os.open, mode=mode)
    try:
        with ExitStack() as undo:
            with ExitStack() as opened:
                files: list[TextIO] = []
                for path in paths:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    files.append(opened.enter_context(open(path, "x", encoding="utf-8", opener=opener)))
                    undo.callback(path.unlink, missing_ok=True)
                yield files
            undo.pop_all()
    except OSError as error:
        raise InputError(f"{error.filename or paths[0]}: {error.strerror}") from None
