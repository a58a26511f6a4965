from collections.abc import Iterable

MOST_NAMED = 4


def listed(items: Iterable[str]) -> str:
    """As in "A, B, C, D and 6 more". Each is named once."""
    named = list(dict.fromkeys(items))
    if len(named) > MOST_NAMED + 1:
        named[MOST_NAMED:] = [f"{len(named) - MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))
