"""Back-of-the-envelope memory sums for "What you can use today"."""

import re
from decimal import Decimal

UNITS = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB")
_SIZE = re.compile(
    r"(?:(?P<count>\d{1,6}) ?[x×*] ?)?(?P<amount>\d{1,9}(?:[.,]\d{1,6})?) ?(?:(?P<unit>[kmgtp])(?:i?b)?)?", re.I
)


def attention_bytes(tokens: int, heads: int, *, batch: int = 1, layers: int = 1, bytes_each: int = 2) -> int:
    """The size of attention's score matrices, when every one of them is stored."""
    return tokens**2 * heads * batch * layers * bytes_each


def format_bytes(size: int | Decimal) -> str:
    """A size in the largest binary unit that fits it, to two decimals at most: `2 GiB`, `1.5 MiB`."""
    power = next((power for power in range(len(UNITS) - 1, 0, -1) if size >= 1024**power), 0)
    amount = f"{Decimal(size) / 1024**power:,.2f}".rstrip("0").rstrip(".")
    return f"{amount} {UNITS[power]}"


def describe_attention(tokens: int, heads: int, *, batch: int = 1, layers: int = 1, bytes_each: int = 2) -> str:
    size = attention_bytes(tokens, heads, batch=batch, layers=layers, bytes_each=bytes_each)
    return (
        f"Attention's n² scores at n = {tokens:,}, {_count(heads, 'head')}, batch {batch:,}, "
        f"{_count(layers, 'layer')} and {_count(bytes_each, 'byte')} each take {format_bytes(size)}."
    )


def describe_fit(needed: int | Decimal, available: int | Decimal) -> str:
    """Whether `needed` bytes fit in `available`, and by what margin."""
    sizes = f"it needs {format_bytes(needed)} of {format_bytes(available)}"
    if needed > available:
        return f"Does not fit: {sizes}, {format_bytes(needed - available)} too much."
    return f"Fits: {sizes}, with {format_bytes(available - needed)} to spare."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def read_size(text: str) -> int:
    """The bytes in `24`, `24 GB`, `512 MiB` or `8 × 16 GB`. Memory is sold in binary units, so GB counts as GiB."""
    found = _SIZE.fullmatch(text.strip())
    if not found:
        raise ValueError(f"“{text}” is not a size. Write it like 24 GB, 512 MB or 8 × 16 GB.")
    amount = Decimal(re.sub(r",(?=\d{3}$)", "", found["amount"]).replace(",", "."))
    return int(int(found["count"] or 1) * amount * 1024 ** ("kmgtp".index((found["unit"] or "g").lower()) + 1))
