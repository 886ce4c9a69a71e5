from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from bot.service.jobs.context import Service


def command() -> None:
    """Receive GitHub's webhooks and diagnose issues. Reads the environment and ./.env (see .env.example)."""
    from bot.service.server import serve

    serve(_pages)


def _pages(service: "Service") -> "Flask":
    """Called in the worker, and only with ISSUE_MEDIC_PAGE set."""
    from bot.page.hosted import pages_of

    return pages_of(service)
