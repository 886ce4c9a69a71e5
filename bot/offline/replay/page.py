"""A dry run over a repository's history, as one page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from bot.offline.html import charts
from bot.offline.html.pages import write_page
from bot.offline.replay.views import View

ACTIONS = {
    "comment": "would get a comment",
    "label": "would get a label",
    "ask": "would be asked for more",
    "silent": "would be left alone",
    "change": "would see a later change",
}
MAX_ERRORS = 25


def action_counts(views: Sequence[View]) -> dict[str, int]:
    counts = Counter(action for view in views for action in view["actions"])
    has_steps = any(view["steps"] for view in views)
    return {action: counts[action] for action in ACTIONS if action != "change" or has_steps}


def write_replay(
    path: Path, views: Sequence[View], source: str, settings_name: str | None, model: str | None = None
) -> None:
    dated = [(datetime.fromisoformat(view["date"]), view["category"]) for view in views if view["date"]]
    write_page(
        path,
        "replay.html",
        "replay.js",
        source=source,
        settings_name=settings_name,
        model=model,
        tokens=sum(view["model"]["tokens"] for view in views if "model" in view),
        issues=views,
        dates=[at.date() for at, _ in dated],
        actions=[(name, ACTIONS[name], count) for name, count in action_counts(views).items()],
        chart=charts.categories_over_time(dated) if dated else None,
        categories=Counter(view["category"] for view in views).most_common(),
        rules=Counter(view["rule"] for view in views if view["rule"]).most_common(),
        errors=_commonest_errors(views),
    )


def _commonest_errors(views: Sequence[View]) -> list[View]:
    groups = defaultdict(list)
    for view in views:
        if view["fingerprint"]:
            groups[view["fingerprint"]].append(view)
    return [
        group[0] | {"count": len(group), "rule": Counter(it["rule"] for it in group).most_common(1)[0][0]}
        for group in sorted(groups.values(), key=len, reverse=True)[:MAX_ERRORS]
    ]
