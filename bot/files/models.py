"""Model files: plain arrays and metadata, so that they run no code and outlive a scikit-learn upgrade."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from bot.classifier.model import FORMAT, Model, Vocabulary
from bot.diagnose.ranking.ranker import Ranker
from bot.domain.errors import InputError
from bot.files.arrays import load_arrays, save_arrays
from bot.files.ranker import load_ranker
from bot.files.rules import shipped_catalogue
from bot.pipeline import Knowledge


def save_model(model: Model, path: Path) -> None:
    save_arrays({"format": FORMAT, **asdict(model)}, path)


def load_model(path: Path) -> Model:
    fields = load_arrays(path, FORMAT)
    with suppress(TypeError, LookupError, AttributeError):
        model = Model(vocabulary=Vocabulary(**fields.pop("vocabulary")), **fields)
        if model.weights.shape == (len(model.vocabulary.hashes), len(model.classes)):
            return model
    raise InputError(f"{path}: not an issue-medic model of categories or labels, or damaged")


def shipped_file(name: str) -> Path:
    """A file of `models/`."""
    # The Action and a Procfile host run the checkout uninstalled, where the folder is a package of its own.
    return Path(str(files("bot.models" if find_spec("bot.models") else "models") / name))


@cache
def shipped_model() -> Model:
    return load_model(shipped_file("category.joblib"))


@cache
def shipped_ranker() -> Ranker:
    return load_ranker(shipped_file("ranker.joblib"))


def load_knowledge(paths: Iterable[Path] = ()) -> Knowledge:
    """A category model replaces the shipped one; a label model works beside it."""
    models: dict[str, Model] = {}
    for path in paths:
        model = load_model(path)
        if models.setdefault(model.kind, model) is not model:
            raise InputError(f"{path}: a second {model.kind} model; give at most one of each kind")
    category = models.get("category") or shipped_model()
    return Knowledge(shipped_catalogue(), category, shipped_ranker(), models.get("labels"))
