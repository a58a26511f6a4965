"""A chart that is drawn on as matplotlib's axes are. It holds only numbers: the server makes the picture."""

import re
import sys
from importlib import import_module
from typing import Any, NoReturn

MOST_SERIES = 6
LONGEST_LABEL = 60
OFFERED = "Cells draw with plot, scatter, hist and imshow. For more, run the code as a Jupyter notebook."
# Arguments that leave the data as it is. A chart takes its look from the page, to suit light and dark.
LOOKS = frozenset(
    {"align", "alpha", "aspect", "c", "color", "colors", "ec", "edgecolor", "edgecolors", "facecolor", "histtype"}
    | {"linestyle", "linewidth", "linewidths", "ls", "lw", "marker", "markersize", "ms", "rwidth", "s", "zorder"}
)
FORMAT = re.compile(r"(?:[bgrcmykw]|C\d|(?P<line>--|-\.|-|:)|(?P<marker>[.,ov^<>sp*hHDdx+])){1,3}")
# By matplotlib's name: the nearest of our scales, and whether it runs backwards.
COLOURS = {
    "viridis": ("viridis", False),
    **dict.fromkeys(("gray", "grey"), ("gray", False)),
    **dict.fromkeys(("Greys", "binary"), ("gray", True)),
    **dict.fromkeys(("coolwarm", "bwr", "seismic"), ("diverging", False)),
    "RdBu": ("diverging", True),
}


class Unechoed(tuple[Any, ...]):
    """A result that can be unpacked, but is not printed as a cell's value."""


def refuse(name: str) -> NoReturn:
    raise AttributeError(f"{name} is not available here. {OFFERED}")


def nothing(*arguments: Any, **options: Any) -> None:
    """Stands for what every chart here does by itself."""


def _marks() -> Any:
    return import_module(".marks", __package__)  # NumPy takes a second to import, and not every cell draws.


class Chart:
    def __init__(self) -> None:
        self.drawn: dict[str, Any] = {"lines": [], "dots": [], "bars": [], "image": None, "remarks": []}

    legend = grid = set_aspect = staticmethod(nothing)

    def __getattr__(self, name: str) -> NoReturn:
        refuse(name)

    @property
    def kinds(self) -> set[str]:
        return {kind for kind in ("lines", "dots", "bars", "image") if self.drawn[kind]}

    def plot(self, *given: Any, label: Any = "", **options: Any) -> None:
        style = given[-1] if given and isinstance(given[-1], str) else "-"
        arrays = [each for each in given if each is not style]
        if len(arrays) not in (1, 2) or not (parsed := FORMAT.fullmatch(style)):
            raise TypeError("plot takes y, or x and y, and then a format such as 'o'. Call it once for each line")
        self._take("plot", options)
        x, y = arrays if len(arrays) == 2 else (None, *arrays)
        only_dots = parsed["marker"] and not parsed["line"]
        self._add("dots" if only_dots else "lines", _marks().lines(x, y, self.drawn["remarks"]), label)

    def scatter(
        self, x: Any, y: Any, s: Any = None, c: Any = None, *, label: Any = "", cmap: Any = None, **options: Any
    ) -> None:
        vmin, vmax = options.pop("vmin", None), options.pop("vmax", None)
        looks = {} if s is None else {"s": s}
        if isinstance(c, str) or (isinstance(c, list | tuple) and c and isinstance(c[0], str)):
            looks["c"], c = c, None
        self._take("scatter", options | looks)
        if c is not None and self.drawn["image"]:
            raise ValueError("a chart has one colour scale, and its image uses that")
        self._add("dots", [_marks().dots(x, y, c, self.drawn["remarks"])], label)
        if c is not None:
            values = [value for dots in self.drawn["dots"] for value in dots.get("values", ())]
            self.drawn["scale"] = _marks().ends(values, vmin, vmax) | _colours(cmap)

    def hist(
        self,
        x: Any,
        bins: Any = None,
        range: Any = None,  # noqa: A002 (matplotlib's name)
        density: bool = False,
        weights: Any = None,
        cumulative: bool = False,
        *,
        log: bool = False,
        label: Any = "",
        **options: Any,
    ) -> Unechoed:
        self._take("hist", options)
        if cumulative < 0:
            refuse("hist(cumulative=-1)")
        marks = _marks()
        if len(sets := marks.samples(x)) > MOST_SERIES:
            raise ValueError(f"hist got {len(sets)} columns, and draws up to {MOST_SERIES}. Pool them with x.ravel()")
        bars = marks.bars(
            sets, 10 if bins is None else bins, range, weights, density, cumulative, self.drawn["remarks"]
        )
        self._add("bars", bars, label)
        self.drawn.setdefault("ylabel", ("share" if cumulative else "density") if density else "count")
        if log:
            self.set_yscale("log")
        heights = marks.np.array([each["heights"] for each in bars])
        return Unechoed((heights[0] if len(bars) == 1 else heights, marks.np.array(bars[0]["edges"]), None))

    def imshow(
        self,
        matrix: Any,
        cmap: Any = None,
        *,
        vmin: float | None = None,
        vmax: float | None = None,
        origin: str = "upper",
        extent: Any = None,
        **options: Any,
    ) -> None:
        options.pop("interpolation", None)
        stretched = options.pop("aspect", None) == "auto"
        self._take("imshow", options)
        if origin not in ("upper", "lower"):
            raise ValueError("imshow's origin is 'upper' or 'lower'")
        if self.kinds:
            raise ValueError("an image comes first in its chart")
        edges = None if extent is None else [float(edge) for edge in extent]
        if edges is not None and (len(edges) != 4 or not all(abs(edge) <= _marks().LARGEST for edge in edges)):
            raise ValueError("imshow's extent is four finite numbers: left, right, bottom and top")
        image, scale = _marks().image(matrix, vmin, vmax, self.drawn["remarks"])
        self.drawn["image"] = image | {"upwards": origin == "lower", "extent": edges, "stretched": stretched}
        self.drawn["scale"] = scale and scale | _colours(cmap)

    def set_title(self, words: Any, **looks: Any) -> None:
        self.set(title=words)

    def set_xlabel(self, words: Any, **looks: Any) -> None:
        self.set(xlabel=words)

    def set_ylabel(self, words: Any, **looks: Any) -> None:
        self.set(ylabel=words)

    def set_xscale(self, scale: str) -> None:
        self.set(xscale=scale)

    def set_yscale(self, scale: str) -> None:
        self.set(yscale=scale)

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            if name in ("title", "xlabel", "ylabel"):
                self.drawn[name] = _label(value)
            elif name in ("xscale", "yscale") and value in ("linear", "log") and not self.drawn["image"]:
                self.drawn[f"{name[0]}log"] = value == "log"
            else:
                refuse(f"{name}={value!r}")

    def _take(self, call: str, options: dict[str, Any]) -> None:
        """The arguments that all kinds of chart have."""
        self.set(**{name: words for name in ("title", "xlabel", "ylabel") if (words := options.pop(name, ""))})
        if unknown := sorted(set(options) - LOOKS):
            raise TypeError(f"{call} does not take {', '.join(unknown)} here. {OFFERED}")
        if ignored := sorted(set(options) - {"alpha"}):  # What overlaps is translucent already.
            print(f"{call} ignores {', '.join(ignored)} here: charts take their look from the page.", file=sys.stderr)

    def _add(self, kind: str, series: list[dict[str, Any]], label: Any) -> None:
        if len(series) + sum(len(self.drawn[each]) for each in ("lines", "dots", "bars")) > MOST_SERIES:
            raise ValueError(f"a chart holds up to {MOST_SERIES} series. figure() begins another")
        one_each = isinstance(label, list | tuple) and len(label) == len(series)
        labels = label if one_each else [label] * len(series)
        self.drawn[kind] += [each | {"label": _label(words)} for each, words in zip(series, labels, strict=True)]


def _label(words: Any) -> str:
    return "" if words is None else str(words)[:LONGEST_LABEL].encode(errors="replace").decode()


def _colours(cmap: Any) -> dict[str, Any]:
    name = str(cmap or "viridis")
    if name.removesuffix("_r") not in COLOURS:
        print(f"The colour map {name} is drawn as viridis. There are {', '.join(COLOURS)}.", file=sys.stderr)
    colours, backwards = COLOURS.get(name.removesuffix("_r"), COLOURS["viridis"])
    return {"colours": colours, "backwards": backwards != name.endswith("_r")}
