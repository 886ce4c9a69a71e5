import os
from pathlib import Path
from typing import Annotated

import typer

from bot.domain.errors import InputError


def command(
    action: Annotated[
        str | None,
        typer.Option(
            metavar="OWNER/NAME[@REF]",
            help="Where the workflow finds issue-medic. Default: where this install came from.",
        ),
    ] = None,
    app: Annotated[
        bool, typer.Option("--app", help="Register a GitHub App instead, and write .env and its key here.")
    ] = False,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The port of --app's page. Default: a free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open --app's page, besides printing its address.")] = True,
) -> None:
    """Write the workflow and the settings into this checkout, or register an App. Overwrites nothing."""
    if app and action is not None:
        raise InputError("give either --app or --action: a repository needs only one of the two")
    if port and not app:
        raise InputError("--port goes with --app")
    if app:
        _register_app(port or 0, browser)
    else:
        _set_up_action(action)


def _set_up_action(named: str | None) -> None:
    from bot.cli.terminal import say, warn
    from bot.setup.action.checkout import read_checkout
    from bot.setup.action.files import UNKNOWN, write_files
    from bot.setup.action.origin import installed_origin, named_origin
    from bot.setup.git import GITHUB

    origin = installed_origin() if named is None else named_origin(named)
    checkout = read_checkout(Path.cwd())
    if not origin or origin.host not in (GITHUB, checkout.host):  # a runner fetches actions from no other
        origin = UNKNOWN
    written = write_files(checkout, origin)
    for path in filter(None, (checkout.workflow, checkout.settings)):
        say(f"kept   {os.path.relpath(path)}")
    for path in written:
        say(f"wrote  {os.path.relpath(path)}")
    if not written:
        say("\nNothing to do: both files exist.")
        return
    for problem in checkout.problems:
        warn(f"{problem.path} was not read: {problem.reason}")
    if checkout.profile.is_ml is False:
        warn("nothing here speaks of machine learning, which most of the bot's rules are about")
    if checkout.host != GITHUB:
        warn(f"{checkout.host} is not {GITHUB}: see docs/install.md for Enterprise Server and for Gitea")
    step = f"commit {'them' if len(written) > 1 else 'it'} and push to the default branch."
    if origin == UNKNOWN and not checkout.workflow:
        step = f"replace OWNER in the workflow with the account that hosts issue-medic, then {step}"
    say(f"\nNext: {step}", "bold")
    if len(written) > 1:
        say("It starts as a dry run: each new issue's answer shows under Actions, in the run's summary.")


def _register_app(port: int, browser: bool) -> None:
    import webbrowser

    from bot.cli.terminal import say, warn
    from bot.github.credentials import Credentials
    from bot.setup.app.files import DOTENV, NAMES
    from bot.setup.app.registration import register

    def show(url: str) -> None:
        say(f"Register the App in a browser (Ctrl-C cancels):\n\n  {url}\n")
        if browser:
            webbrowser.open(url)

    app = register(Credentials().base_url(), Path.cwd(), port, show)
    for name in NAMES:
        say(f"wrote  {name}")
    if not app.webhook_secret:
        warn(f"GitHub made no webhook secret: set one in the App's settings, and the same in {DOTENV}")
    say(f"\nNext: run `issue-medic serve` here, and install the App at {app.install_page}", "bold")
