"""Real git checkouts to run `init` in."""

from bot.setup.git import git


def commit(folder):
    git(folder, "add", "--all")
    identity = ("-c", "user.name=Maya", "-c", "user.email=maya@example.com", "-c", "commit.gpgsign=false")
    git(folder, *identity, "commit", "--allow-empty", "--message", "Change")
    return git(folder, "rev-parse", "HEAD")


def make_checkout(folder, remote=None, files=None):
    folder.mkdir(exist_ok=True)
    git(folder, "init")
    if remote:
        git(folder, "remote", "add", "origin", remote)
    for path, text in (files or {}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder
