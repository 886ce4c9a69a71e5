"""An error that only its own project can explain."""

from tests.threads import days_ago

ERROR = "RuntimeError: the tile cache was written by another worker"
TILES = (
    "Rendering stops on the tile cache",
    f'```\nTraceback (most recent call last):\n  File "render.py", line 9, in draw\n{ERROR}\n```',
)
REMEDY = "`~/.cache/tiles` and run it again"
FAQ = f"# FAQ\n\n## {ERROR}\n\nDelete {REMEDY}.\n"
ANSWER = f"This is caused by a stale tile cache from another worker. You need to delete {REMEDY}."


def answered(repo):
    """The maintainer's reply to an earlier report."""
    issue = repo.open_issue(*TILES, by="sam", at=days_ago(30))
    reply = issue.comment(ANSWER, "maya")
    issue.close()
    return reply


def fixed(repo, by):
    """An earlier report, closed by a pull request in the repository `by`."""
    issue = repo.open_issue(*TILES, by="sam", at=days_ago(30))
    reference = f"{'' if by is repo else repo.name}#{issue.number}"
    pull = by.open_issue("Lock the cache", f"Fixes {reference}", "maya", days_ago(20), pull_request=True)
    pull.closed_at = issue.closed_at = days_ago(10)
