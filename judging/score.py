"""The figures of a set of judged comments."""

from collections.abc import Collection, Sequence

from judging.verdicts import HELPFUL, OnComment


def figures(verdicts: Sequence[OnComment], failures: Collection[str]) -> dict[str, float]:
    """`failures` are all the failures drawn, with a comment or without."""
    on_failures = [it.verdict for it in verdicts if it.id in failures]
    made, drawn = max(len(verdicts), 1), max(len(failures), 1)
    return {
        "comments": len(verdicts),
        "failures": len(failures),
        "helpful": sum(it.verdict in HELPFUL for it in verdicts) / made,
        "misleading": sum(it.verdict == "misleads" for it in verdicts) / made,
        "reach": sum(it in HELPFUL for it in on_failures) / drawn,
        "cause named": sum(it in ("fits", "pinpoints") for it in on_failures) / drawn,
        "needless question": sum(it.needless_question for it in verdicts) / made,
        "bad excerpt": sum(it.bad_excerpt for it in verdicts) / made,
    }


def agreement(verdicts: Sequence[OnComment], standard: dict[str, str]) -> dict[str, float]:
    """A judge against verdicts that are known to follow the standard."""
    pairs = [(it.verdict in HELPFUL, standard[it.id] in HELPFUL) for it in verdicts]
    return {
        "comments": len(pairs),
        "helpful by this judge": sum(ours for ours, _ in pairs),
        "helpful by the standard": sum(theirs for _, theirs in pairs),
        "agreed": sum(ours == theirs for ours, theirs in pairs),
    }
