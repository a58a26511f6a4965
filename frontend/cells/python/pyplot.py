"""The charts of the cell that is running. Cells import this as `matplotlib.pyplot`."""

from collections.abc import Callable
from typing import Any, NoReturn

from .charts import FORMAT, Chart, Unechoed, nothing, refuse

MOST_CHARTS = 6
MOST_REMARKS = 6
# What a chart may hold already, for a call to draw on it and not on a new one.
SHARES_WITH = {"plot": {"lines", "dots", "bars"}, "scatter": {"lines", "dots"}, "hist": {"bars"}, "imshow": set()}

_charts: list[Chart] = []
_current: Chart | None = None

legend = colorbar = grid = tight_layout = subplots_adjust = nothing


class Figure:
    colorbar = tight_layout = subplots_adjust = legend = show = staticmethod(nothing)

    def __getattr__(self, name: str) -> NoReturn:
        refuse(name)


def __getattr__(name: str) -> NoReturn:
    refuse(f"plt.{name}")


def gca() -> Chart:
    global _current
    if _current is None:
        if len(_charts) == MOST_CHARTS:
            raise ValueError(f"a cell draws up to {MOST_CHARTS} charts")
        _charts.append(_current := Chart())
    return _current


def figure(*arguments: Any, **looks: Any) -> None:
    """What is drawn next goes on a new chart."""
    global _current
    _current = None


show = close = subplot = figure


def subplots(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **looks: Any) -> Unechoed:
    """The charts stand one after another."""
    import numpy as np

    charts = np.empty((nrows, ncols), dtype=object)
    for place in np.ndindex(charts.shape):
        figure()
        charts[place] = gca()
    return Unechoed((Figure(), charts.squeeze()[()] if squeeze else charts))


def _drawing(name: str) -> Callable[..., Any]:
    def draw(*arguments: Any, **options: Any) -> Any:
        if not gca().kinds <= SHARES_WITH[name]:
            figure()
        return getattr(gca(), name)(*arguments, **options)

    return draw


def _setting(name: str) -> Callable[..., None]:
    return lambda value, **looks: gca().set(**{name: value})


def _logarithmic(*axes: str) -> Callable[..., None]:
    def draw(*arguments: Any, **options: Any) -> None:
        plot(*arguments, **options)
        gca().set(**dict.fromkeys(axes, "log"))

    return draw


plot, scatter, hist, imshow = map(_drawing, ("plot", "scatter", "hist", "imshow"))
title, xlabel, ylabel, xscale, yscale = map(_setting, ("title", "xlabel", "ylabel", "xscale", "yscale"))
semilogx, semilogy, loglog = _logarithmic("xscale"), _logarithmic("yscale"), _logarithmic("xscale", "yscale")


def _plot_with_labels(x: Any, y: Any = None, *words: str, **options: Any) -> None:
    """After x and y may stand the label, xlabel and ylabel, or else one of matplotlib's formats."""
    first = str(words[0]) if words else ""
    is_format = FORMAT.fullmatch(first) and (not first.isalnum() or first.endswith("o"))
    style, labels = (words[:1], words[1:]) if is_format else ((), words)
    plot(x, *([] if y is None else [y]), *style, **dict(zip(("label", "xlabel", "ylabel"), labels)), **options)  # noqa: B905


BUILT_IN = {"plot": _plot_with_labels, "scatter": scatter, "hist": hist, "imshow": imshow, "figure": figure}


def take_charts() -> list[dict[str, Any]]:
    drawn = [chart.drawn for chart in _charts if chart.kinds]
    _charts.clear()
    figure()
    return [chart | {"remarks": list(dict.fromkeys(chart["remarks"]))[:MOST_REMARKS]} for chart in drawn]
