"""What the Markdown and the page say alike."""

from bot.digest.summary import Json

BARS = "▁▂▃▄▅▆▇█"
KINDS = {
    "diagnosis": "with a diagnosis",
    "questions": "with only questions",
    "empty": "with nothing to add",
    "notice": "with a notice",
    "off": "withdrawn",
    "superseded": "superseded",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sections(digest: Json) -> dict[str, list[Json]]:
    """The groups by how much attention they deserve."""
    quiet = [it for it in digest["groups"] if not it["alert"]]
    return {
        "alerts": [it for it in digest["groups"] if it["alert"]],
        "repeated": [it for it in quiet if it["count"] + it["earlier_count"] > 1],
        "single": [it for it in quiet if it["count"] + it["earlier_count"] == 1],
    }


def name_of(issue: Json, digest: Json) -> str:
    return f"#{issue['number']}" if issue["number"] is not None and len(digest["repos"]) < 2 else issue["id"]


def facts(group: Json) -> str:
    said = f"{counted(group['count'], 'report')} from {counted(group['reporters'], 'reporter')}"
    before = f", {group['earlier_count']:,} earlier" if group["earlier_count"] else ""
    return f"{said}{before}, first seen {group['first_seen']}"


def posted(bot: Json) -> str:
    kinds = ", ".join(f"{count:,} {KINDS[kind]}" for kind, count in bot["kinds"].items())
    return (
        f"It commented on {counted(bot['comments'], 'issue')}: {kinds}."
        if kinds
        else "No comment of the bot's was found in this period."
    )


def votes(counts: Json) -> str:
    corrections, labels = (
        counted(counts["corrections"], "correction"),
        counted(counts["labels_removed"], "label"),
    )
    return f"{counts['thumbs_up']:,} 👍, {counts['thumbs_down']:,} 👎, {corrections}, {labels} removed"


def sparkline(trend: list[int]) -> str:
    """Only a week without a report gets the lowest bar, and one report never gets the highest."""
    top = max(4, *trend)
    return "".join(BARS[-(-count * (len(BARS) - 1) // top)] for count in trend)


HELPERS = {it.__name__: it for it in (counted, name_of, facts, posted, votes, sparkline)}
