"""Write the workflow and the settings that a checkout lacks."""

import json
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.domain.errors import InputError
from bot.files.settings import SETTINGS_PATH
from bot.github.access import WORKFLOW_PATH
from bot.setup.action.checkout import Checkout
from bot.setup.action.origin import MOVING_TAG, Origin
from bot.setup.creating import created
from bot.setup.git import GITHUB

UNKNOWN = Origin(GITHUB, "OWNER/issue-medic", MOVING_TAG)

_templates = Environment(
    loader=PackageLoader(__package__), undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True
)
_templates.filters["quoted"] = json.dumps  # so that a project called 1.10 or null stays a name


def write_files(checkout: Checkout, origin: Origin) -> list[Path]:
    """All of them, or none."""
    texts = {}
    if not checkout.workflow:
        texts[checkout.root / WORKFLOW_PATH] = _templates.get_template("workflow.yml.j2").render(
            origin=origin
        )
    if not checkout.settings:
        texts[checkout.root / SETTINGS_PATH] = _templates.get_template("settings.yml.j2").render(
            profile=checkout.profile,
            origin=None if origin == UNKNOWN else origin,
            is_running=bool(checkout.workflow),  # a bot that is at work must not fall silent
        )
    for path in texts:
        if not path.resolve().is_relative_to(checkout.root):
            raise InputError(f"{path.parent}: a link to outside the checkout")
    with created(list(texts)) as files:
        for file, text in zip(files, texts.values(), strict=True):
            file.write(text)
    return list(texts)
