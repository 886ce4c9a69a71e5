"""Model files: joblib of plain arrays and metadata, so that they outlive a scikit-learn upgrade."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import joblib

from bot.classifier.model import FORMAT, Model, Vocabulary
from bot.domain.errors import InputError
from bot.files.rules import shipped_catalogue
from bot.files.text import read_bytes, write_atomically
from bot.pipeline import Knowledge


def save_model(model: Model, path: Path) -> None:
    content = BytesIO()
    joblib.dump({"format": FORMAT, **asdict(model)}, content, compress=("zlib", 6), protocol=4)
    write_atomically(path, content.getvalue())


def load_model(path: Path) -> Model:
    content = read_bytes(path)
    try:
        fields = joblib.load(BytesIO(content))
        version = fields.pop("format")
        if version <= FORMAT:
            return Model(**fields | {"vocabulary": Vocabulary(**fields["vocabulary"])})
    except Exception:  # a damaged pickle can raise anything
        raise InputError(f"{path}: not an issue-medic model, or damaged") from None
    raise InputError(f"{path}: model format {version} is newer than this release reads; upgrade issue-medic")


@cache
def shipped_model() -> Model:
    # A Procfile host runs the checkout without installing it, and there the folder is a package of its own.
    package = "bot.models" if find_spec("bot.models") else "models"
    return load_model(Path(str(files(package) / "category.joblib")))


def load_knowledge(paths: Iterable[Path] = ()) -> Knowledge:
    """A category model replaces the shipped one; a label model works beside it."""
    models: dict[str, Model] = {}
    for path in paths:
        model = load_model(path)
        if models.setdefault(model.kind, model) is not model:
            raise InputError(f"{path}: a second {model.kind} model; give at most one of each kind")
    return Knowledge(shipped_catalogue(), models.get("category") or shipped_model(), models.get("labels"))
