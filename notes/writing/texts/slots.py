"""What a text's slot is called and where it is shown. Each room registers the prefix of its own slots."""

from collections.abc import Callable
from dataclasses import dataclass

from readings.teams.models import Scope


@dataclass(frozen=True)
class Slot:
    label: str
    url: str


Describer = Callable[[Scope, str], Slot | None]

_describers: dict[str, Describer] = {}


def slots(prefix: str) -> Callable[[Describer], Describer]:
    """Register `function(scope, rest)`, which makes no query and gives None for a slot that does not exist."""

    def register(function: Describer) -> Describer:
        _describers[prefix] = function
        return function

    return register


def describe(scope: Scope, slot: str) -> Slot | None:
    prefix, _, rest = slot.partition(".")
    return _describers[prefix](scope, rest) if prefix in _describers else None
