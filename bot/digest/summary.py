"""The digest as plain data: what --json prints, and what the Markdown and the page are made from."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from bot.digest import feedback
from bot.digest.alerts import Watch
from bot.digest.groups import Group, group, reporters
from bot.digest.issues import Issue
from bot.digest.period import WEEK, Period

Json = dict[str, Any]

FORMAT = 1
TREND_WEEKS = 12
FAQ_REPORTERS = 3
EARLIER_SHOWN = 10


def summarise(
    issues: Iterable[Issue], period: Period, rules: Collection[str], known_since: datetime | None = None
) -> Json:
    """`rules` are the ids of those in force. Of two issues with one id, the later counts."""
    ordered = sorted({(it.repo, it.id): it for it in issues}.values(), key=lambda it: it.created_at)
    repos = defaultdict(list)
    for issue in ordered:
        repos[issue.repo.lower()].append(issue)
    groups = []
    for history in repos.values():
        watch = Watch(history, period, known_since)
        groups += [(it, _group(it, watch)) for it in group(history, period)]
    groups.sort(key=lambda pair: _urgency(*pair), reverse=True)
    return {
        "format": FORMAT,
        "repos": sorted(history[-1].repo for history in repos.values() if history[-1].repo),
        "since": period.since.isoformat(timespec="seconds"),
        "until": period.until.isoformat(timespec="seconds"),
        "last_day": period.last_day.isoformat(),
        "history_since": _day(known_since or (ordered[0].created_at if ordered else None)),
        "opened": sum(it.created_at in period for it in ordered),
        "groups": [view for _, view in groups],
        "needs_a_person": _needs_a_person(ordered, period),
        "bot": _bot(ordered, period, rules),
        "faq": _faq(it for it, view in groups if not view["alert"]),
    }


def _urgency(group: Group, view: Json) -> tuple[int, ...]:
    return (
        view["alert"],
        reporters(it for it in group.issues if not it.by_maintainer),
        len(view["reasons"]),
        any(it.is_regression for it in group.issues),
        any(it.is_bug for it in group.issues),
        any(it.replies.is_open and not it.replies.by_maintainer for it in group.issues),
        len(group.everyone),
    )


def _group(group: Group, watch: Watch) -> Json:
    reasons, usual, example = watch.reasons(group), watch.usual(group), group.example
    weeks_ago = Counter(
        (watch.period.until - it.created_at - WEEK.resolution) // WEEK for it in group.everyone
    )
    return {
        "ids": [it.id for it in group.issues],
        "alert": bool(reasons),
        "reasons": [
            {"kind": it.kind, "text": it.text, "issue": it.issue and _issue(it.issue)} for it in reasons
        ],
        "repo": example.repo,
        "title": example.title,
        "error": example.error or None,
        "category": example.category,
        "count": len(group.issues),
        "reporters": reporters(group.issues),
        "earlier_count": len(group.earlier),
        "usual": None if usual is None else round(usual, 2),
        "first_seen": _day(group.everyone[0].created_at),
        "versions": dict(Counter(it.version for it in group.issues if it.version).most_common()),
        "trend": [weeks_ago[week] for week in reversed(range(TREND_WEEKS))],
        "issues": [_issue(it) for it in group.issues],
        "earlier": [_issue(it) for it in group.earlier[-EARLIER_SHOWN:]],
    }


def _needs_a_person(issues: Sequence[Issue], period: Period) -> Json:
    """The longest wait first, but regressions before other bugs."""
    start = period.waiting_since
    waiting = [it for it in issues if it.replies.is_open and not it.by_maintainer]
    replied = {it: at for it in waiting if (at := it.replies.reporter_replied_at) and at >= start}
    suspects = [it for it in waiting if it.created_at >= start and (it.is_bug or it.is_regression)]
    unanswered = [it for it in suspects if it.replies.are_known and not it.replies.by_maintainer]
    return {
        "unanswered": [
            _issue(it) | {"why": "regression" if it.is_regression else "likely bug"}
            for it in sorted(unanswered, key=lambda it: not it.is_regression)
        ],
        "replied": [
            _issue(it) | {"replied": _day(replied[it])} for it in sorted(replied, key=replied.__getitem__)
        ],
        "replies_unknown": sum(it.created_at >= start and not it.replies.are_known for it in waiting),
    }


def _bot(issues: Sequence[Issue], period: Period, rules: Collection[str]) -> Json:
    """A week brings few votes, so rules are judged on the whole history."""
    everything = [it.feedback for it in issues if it.feedback]
    recent = [it for it in everything if it.posted_at in period]
    by_rule = feedback.by_rule(everything)
    advised = (it for it in issues if it.feedback and it.feedback.kind == "diagnosis")
    return {
        **feedback.totals(recent),
        "kinds": feedback.kinds(recent),
        "closed_without_maintainer": [
            _issue(it) for it in advised if it.replies.closed_at in period and not it.replies.by_maintainer
        ],
        "rules": by_rule,
        "voted_down": [
            {"rule": rule, **counts, "setting": f"rules: {{disable: [{rule}]}}"}
            for rule, counts in by_rule.items()
            if rule in rules and feedback.is_voted_down(counts)
        ],
    }


def _faq(groups: Iterable[Group]) -> list[Json]:
    """Errors that keep coming and have an answer. One that the project has fixed needs no entry."""
    entries = []
    for one in groups:
        everyone = one.everyone
        answered = [it for it in everyone if it.replies.has_answer and not it.replies.is_fixed]
        if one.example.error and one.is_specific and answered and reporters(everyone) >= FAQ_REPORTERS:
            answer = _issue(answered[-1]) | {"url": answered[-1].replies.answer_url or answered[-1].url}
            entries.append({"error": one.example.error, "reporters": reporters(everyone), "answer": answer})
    return sorted(entries, key=lambda it: -it["reporters"])


def _issue(issue: Issue) -> Json:
    return {
        "id": issue.id,
        "number": issue.number,
        "url": issue.url,
        "title": issue.title,
        "error": issue.error or None,
        "opened": _day(issue.created_at),
        "version": issue.version,
        "state": "open" if issue.replies.is_open else "closed",
    }


def _day(moment: datetime | None) -> str | None:
    return moment.date().isoformat() if moment else None
