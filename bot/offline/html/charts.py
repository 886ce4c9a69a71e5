"""The pages' charts, each as an SVG image in a data URL."""

import base64
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from io import BytesIO

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.domain.categories import CATEGORIES, UNLABELLED
from bot.offline.evaluate.scores import Marked, calibration

BLUE, GREY, PALE = "#0969da", "#8c959f", "#d8dee4"
COLOURS = [
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#56b4e9",
    "#cc79a7",
    "#f0e442",
]  # safe for colour blindness
MAX_BARS = 40


def confusion(marked: Sequence[Marked]) -> str:
    counts = Counter((it.truth, it.guess) for it in marked)
    names = [name for name in CATEGORIES if any(name in pair for pair in counts)]
    table = np.array([[counts[truth, guess] for guess in names] for truth in names])
    shares = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    side = 2.6 + 0.27 * len(names)
    axes = _axes(side, side, "the bot's category", "the right category")
    shades = ListedColormap(matplotlib.colormaps["Blues"](np.linspace(0.1, 0.9)), under="white")
    axes.pcolormesh(shares, cmap=shades, vmin=1e-9, vmax=1, edgecolors="#eff2f5", linewidth=0.5)
    for row, column in zip(*table.nonzero(), strict=True):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(
            column + 0.5, row + 0.5, str(table[row, column]), ha="center", va="center", color=colour, size=8
        )
    middles = np.arange(len(names)) + 0.5
    axes.set_xticks(middles, names, rotation=50, ha="right", rotation_mode="anchor")
    axes.set_yticks(middles, names)
    axes.invert_yaxis()
    return _image(axes)


def precision_against_coverage(marked: Sequence[Marked]) -> str:
    ranked = sorted((it for it in marked if it.guess not in UNLABELLED), key=lambda it: -it.confidence)
    labelled = np.arange(1, len(ranked) + 1)
    coverage, precision = labelled / len(marked), np.cumsum([it.is_right for it in ranked]) / labelled
    axes = _shares("issues that get a failure label", "labels that are right")
    axes.plot(coverage, precision, color=BLUE)
    for threshold, colour in zip((0.9, 0.8, 0.7, 0.6, 0.5), COLOURS, strict=False):
        if (last := sum(it.confidence >= threshold for it in ranked) - 1) >= 0:
            words = f"{threshold}: {coverage[last]:.0%} labelled, {precision[last]:.0%} right"
            axes.plot(coverage[last], precision[last], "o", color=colour, label=words, clip_on=False)
            axes.legend(loc="lower left", frameon=False, fontsize=9)
    return _image(axes)


def reliability(marked: Sequence[Marked]) -> str:
    said, right, sizes = map(np.array, zip(*calibration(marked), strict=True))
    axes = _shares("confidence", "categories that are right")
    axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1)
    axes.plot(said, right, color=BLUE)
    axes.scatter(said, right, 12 + 160 * sizes / sizes.max(), color=BLUE, zorder=3, clip_on=False)
    return _image(axes)


def categories_over_time(issues: Sequence[tuple[datetime, str]]) -> str:
    """Stacked bars: the commonest kinds of failure, the other failures, and the rest."""
    periods = _periods(min(at for at, _ in issues).date(), max(at for at, _ in issues).date())
    failures = Counter(category for _, category in issues if category not in UNLABELLED)
    colours = dict(zip((name for name, _ in failures.most_common()), COLOURS, strict=False))
    colours |= {"other failures": GREY, "not-a-failure": PALE}
    starts = sorted(periods)
    heights = {name: np.zeros(len(starts)) for name in colours}
    for at, category in issues:
        bar = sum(start <= at.date() for start in starts) - 1
        heights[category if category in colours else "other failures"][bar] += 1
    axes, below = _axes(7, 3.5, "", "issues"), np.zeros(len(starts))
    for name, height in heights.items():
        if height.any():
            axes.bar(range(len(starts)), height, 0.85, below, color=colours[name], label=name)
            below = below + height
    step = len(starts) // 7 + 1
    axes.set_xticks(range(0, len(starts), step), [periods[start] for start in starts[::step]])
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9, reverse=True)
    return _image(axes)


def _periods(first: date, last: date) -> dict[date, str]:
    """The starts and names of weeks, months, quarters or years: the shortest that fit."""
    monday = first - timedelta(days=first.weekday())
    if (weeks := (last - monday).days // 7 + 1) <= MAX_BARS / 2:
        return {(day := monday + timedelta(weeks=week)): day.isoformat() for week in range(weeks)}
    low, high = (12 * day.year + day.month - 1 for day in (first, last))
    months = next((size for size in (1, 3) if (high - low) // size < MAX_BARS), 12)
    starts = (date(month // 12, month % 12 + 1, 1) for month in range(low - low % months, high + 1, months))
    names = {1: "{0:%Y-%m}", 3: "{0.year} Q{1}", 12: "{0.year}"}
    return {day: names[months].format(day, day.month // 3 + 1) for day in starts}


def _axes(width: float, height: float, across: str, up: str) -> Axes:
    axes = Figure((width, height), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY, labelsize=9)
    return axes


def _shares(across: str, up: str) -> Axes:
    axes = _axes(5.4, 3.6, across, up)
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    axes.grid(color="#eff2f5")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return axes


def _image(axes: Axes) -> str:
    svg, figure = BytesIO(), axes.get_figure(root=True)
    assert figure
    with matplotlib.rc_context({"svg.hashsalt": "issue-medic"}):  # the same data gives the same page
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
