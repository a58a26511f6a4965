"""Arrays, cut down to what a chart can hold. The limits are the server's (notes/writing/cells/outputs.py)."""

import math
from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_POINTS = 1_000
MOST_BINS = 200
LONGEST_SIDE = 160
LARGEST = 1e300
BRIGHTEST, BLANK = 254, 255

Numbers = NDArray[np.float64]
Mark = dict[str, Any]
# What a chart says under itself about the values that it does not show.
Remarks = list[str]


def numbers(values: Any, call: str) -> Numbers:
    """Whatever cannot be drawn is NaN."""
    try:
        given = values if hasattr(values, "__array__") or np.isscalar(values) else list(values)
        if np.iscomplexobj(given):
            raise TypeError
        array = np.ma.filled(np.ma.asarray(given, dtype=float), np.nan)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(f"{call} takes real numbers, in a list or an array") from None
    return np.atleast_1d(np.where(np.abs(array) <= LARGEST, array, np.nan))


def lines(x: Any, y: Any, remarks: Remarks) -> list[Mark]:
    """One for each column of y."""
    ys = numbers(y, "plot")
    xs = np.arange(len(ys), dtype=float) if x is None else numbers(x, "plot")
    if xs.ndim > 2 or ys.ndim > 2:
        raise ValueError("plot takes arrays of one or two dimensions")
    if len(xs) != len(ys):
        raise ValueError(f"plot needs as many x as y, and got {len(xs)} and {len(ys)}")
    columns = np.broadcast_arrays(np.atleast_2d(xs.T), np.atleast_2d(ys.T))
    pairs = [np.column_stack(pair) for pair in zip(*columns, strict=True)]
    return [{"points": _thinned(_finite(pair, "plot", remarks)).tolist()} for pair in pairs]


def dots(x: Any, y: Any, values: Any, remarks: Remarks) -> Mark:
    columns = [numbers(each, "scatter").ravel() for each in (x, y, values) if each is not None]
    if len({len(column) for column in columns}) > 1:
        wanted = "x as y" if values is None else "x as y and c"
        raise ValueError(f"scatter needs as many {wanted}, and got {' and '.join(str(len(each)) for each in columns)}")
    rows = _finite(np.column_stack(columns), "scatter", remarks)
    if len(rows) > MOST_POINTS:
        remarks.append(f"A sample of the {len(rows):,} points, with the outermost.")
        sample = np.random.default_rng(0).choice(len(rows), MOST_POINTS - 2 * rows.shape[1], replace=False)
        rows = rows[np.unique([*sample, *rows.argmin(axis=0), *rows.argmax(axis=0)])]
    return {"points": rows[:, :2].tolist(), "values": [] if values is None else rows[:, 2].tolist()}


def samples(x: Any) -> list[Numbers]:
    """As in matplotlib, a list of arrays and the columns of a matrix are several samples."""
    if isinstance(x, list | tuple) and x and np.ndim(x[0]):
        return [numbers(each, "hist").ravel() for each in x]
    array = numbers(x, "hist")
    return list(array.T) if array.ndim == 2 and 1 not in array.shape else [array.ravel()]


def bars(
    sets: list[Numbers], bins: Any, span: Any, weights: Any, density: bool, cumulative: bool, remarks: Remarks
) -> list[Mark]:
    weighed = [(each, np.ones(len(each)) if weights is None else numbers(weights, "hist").ravel()) for each in sets]
    if any(len(values) != len(weight) for values, weight in weighed):
        raise ValueError("hist needs one weight for each value")
    kept = [_finite(np.column_stack(pair), "hist", remarks) for pair in weighed]
    edges = _edges(np.concatenate(kept)[:, 0], bins, span, remarks)
    found = []
    for rows in kept:
        heights = np.histogram(rows[:, 0], edges, weights=rows[:, 1])[0]
        if density and heights.sum():
            heights = heights / heights.sum() / (1 if cumulative else np.diff(edges))
        found.append({"edges": edges.tolist(), "heights": (heights.cumsum() if cumulative else heights).tolist()})
    return found


def image(matrix: Any, vmin: float | None, vmax: float | None, remarks: Remarks) -> tuple[Mark, Mark | None]:
    """The image, and the ends of its colour scale unless it has colours of its own."""
    array = numbers(matrix, "imshow")
    array = array[..., 0] if array.shape[2:] == (1,) else array
    in_colour = array.shape[2:] in ((3,), (4,))
    if (array.ndim != 2 and not in_colour) or not array.size:
        raise ValueError(f"imshow takes a matrix, or an image of shape (rows, columns, 3), and got {array.shape}")
    rows, columns = array.shape[:2]
    _count_missing(np.isnan(array), "imshow", remarks)
    shown = _averaged(array[..., :3] if in_colour else array, remarks)
    if in_colour:
        scale, white = None, 255 if np.asarray(matrix).dtype.kind in "iu" else 1
        if np.nanmin(shown) < 0 or np.nanmax(shown) > white:
            remarks.append(f"Colours are clipped to the range from 0 to {white}.")
        pixels = np.nan_to_num(shown / white).clip(0, 1) * 255
    else:
        scale = ends(shown, vmin, vmax)
        spread = scale["high"] - scale["low"]
        within = shown.clip(scale["low"], scale["high"]) - scale["low"]
        pixels = np.nan_to_num((within / spread if spread else within + 0.5) * BRIGHTEST, nan=BLANK)
    packed = b64encode(pixels.round().astype(np.uint8).tobytes()).decode()
    return {"rows": rows, "columns": columns, "width": shown.shape[1], "height": len(shown), "pixels": packed}, scale


def ends(values: Any, vmin: float | None, vmax: float | None) -> Mark:
    low, high = float(np.nanmin(values) if vmin is None else vmin), float(np.nanmax(values) if vmax is None else vmax)
    if not -LARGEST <= low <= high <= LARGEST:
        raise ValueError(f"a colour scale cannot run from {low:g} to {high:g}; check vmin and vmax")
    return {"low": low, "high": high}


def _finite(rows: Numbers, call: str, remarks: Remarks) -> Numbers:
    missing = np.isnan(rows).any(axis=1)
    _count_missing(missing, call, remarks)
    return rows[~missing]


def _count_missing(missing: NDArray[np.bool_], call: str, remarks: Remarks) -> None:
    if missing.all():
        raise ValueError(f"{call} got no finite value to draw")
    if count := int(missing.sum()):
        remarks.append(f"Left out as NaN or infinite: {count:,} of {missing.size:,} values.")


def _thinned(points: Numbers) -> Numbers:
    """Both ends, and the lowest and highest point of each stretch, so that no spike is lost."""
    if len(points) <= MOST_POINTS:
        return points
    stretches = np.array_split(np.arange(len(points)), MOST_POINTS // 2 - 1)
    kept = [stretch[pick(points[stretch, 1])] for stretch in stretches for pick in (np.argmin, np.argmax)]
    return points[np.unique([0, len(points) - 1, *kept])]


def _edges(values: Numbers, bins: Any, span: Any, remarks: Remarks) -> Numbers:
    low, high = values.min(), values.max()
    if span is None and high - low <= abs(high) * 1e-9:  # too narrow for bins, as the means after a normalisation are
        margin = max(0.5, abs(high) / 10)
        span = (low - margin, high + margin)
    if np.ndim(bins):
        edges = np.asarray(bins, dtype=float)
        if not 2 <= len(edges) <= MOST_BINS + 1 or not (np.diff(edges) > 0).all() or np.abs(edges).max() > LARGEST:
            raise ValueError(f"hist takes from 2 to {MOST_BINS + 1} finite edges, each above the last")
        return edges
    count = len(np.histogram_bin_edges(values, bins, span)) - 1 if isinstance(bins, str) else bins
    if count > MOST_BINS:
        remarks.append(f"Drawn with {MOST_BINS} bins, in place of {count:,}.")
    return np.histogram_bin_edges(values, min(count, MOST_BINS), span)


def _averaged(array: Numbers, remarks: Remarks) -> Numbers:
    down, across = (math.ceil(side / LONGEST_SIDE) for side in array.shape[:2])
    if down == across == 1:
        return array
    remarks.append(f"Each patch is the mean of {down} × {across} values.")

    def summed(values: Numbers) -> Numbers:
        by_rows = np.add.reduceat(values, range(0, array.shape[0], down), axis=0)
        return np.add.reduceat(by_rows, range(0, array.shape[1], across), axis=1)

    with np.errstate(invalid="ignore"):
        return summed(np.nan_to_num(array)) / summed(1.0 - np.isnan(array))
