"""A file of the reporter's that Python imported in place of the library of the same name."""

import sys
from itertools import pairwise

from bot.domain.evidence import Error, Frame
from bot.extract.environment.project import Project
from bot.extract.errors.owners import with_owners
from bot.extract.patterns import regex

LIBRARY = regex(
    r"paddle\w*|torch(?:vision|audio)?|tensorflow|tensorboard|tensorrt|keras|jax|numpy|pandas|scipy|sklearn|cv2"
    r"|PIL|matplotlib|onnx(?:runtime)?|transformers|diffusers|tokenizers|accelerate|peft|deepspeed|ultralytics"
    r"|vllm|triton|openai|gradio|flask|requests|yaml|tqdm|librosa|fastdeploy|visualdl"
)
IMPORTED = regex(r"(?:import|from) +(\w+)")
BLAMED = regex(r"module '(\w+)' has no attribute|'(\w+)' is not a package")
LOADED_FROM = regex(r"from (?:partially initialized module )?'(\w+)' [^/\\]{0,60}\(([^()]{1,400}\.py)\)")
RENAME_HINT = regex(r"consider renaming '(?:[^']{0,400}[/\\])?(\w+\.py)'")  # since Python 3.13


def shadowing_file(error: Error, project: Project) -> str | None:
    if hint := RENAME_HINT.search(error.message):
        return hint[1]
    loaded = [
        (match[1], frame)
        for caller, frame in pairwise(it for it in error.stack if not it.path.startswith("<"))
        if (match := IMPORTED.match(caller.code or ""))
    ]
    if blamed := BLAMED.search(error.message):
        loaded += [(blamed[1] or blamed[2], frame) for frame in error.stack]
    if source := LOADED_FROM.search(error.message):
        loaded.append((source[1], with_owners([Frame(source[2])], project)[0]))
    for name, frame in loaded:
        is_local = frame.owner in ("reporter", "unknown") and frame.file == f"{name}.py"
        if is_local and (LIBRARY.fullmatch(name) or name in sys.stdlib_module_names or project.ships(name)):
            return frame.file
    return None
