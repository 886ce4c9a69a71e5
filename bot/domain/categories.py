"""The kinds of failure. docs/categories.md describes each."""

from typing import Literal, get_args

Category = Literal[
    "install",
    "build",
    "gpu-setup",
    "out-of-memory",
    "shape-dtype",
    "index-range",
    "numerical",
    "hang",
    "distributed",
    "data",
    "model-io",
    "conversion",
    "api-usage",
    "network",
    "native-crash",
    "wrong-result",
    "performance",
    "benign",
    "other-failure",
    "unclear",
    "not-a-failure",
]
CATEGORIES: tuple[Category, ...] = get_args(Category)
UNLABELLED: frozenset[Category] = frozenset({"other-failure", "unclear", "not-a-failure"})
