from django.db import transaction

from notes.library.scores.joining import Kind
from notes.library.scores.models import Pairing
from notes.library.scores.queries import answers_in, pairings_of
from notes.library.scores.questions import may_join
from readings.papers.saving import take_turn
from readings.site.refusals import Refused
from readings.teams.access import Viewer


@transaction.atomic
def answer(*, viewer: Viewer, kind: Kind, names: dict[str, str], same: bool | None) -> None:
    """`names` has the two keys, each with what the reader saw for it. With `same` None, the answer is taken back."""
    viewer.require_writer(viewer.library.pk)
    if len(names) != 2:
        raise Refused("An answer is about two different names.")
    take_turn(viewer.library.pk)
    one, other = sorted(names)
    pair = {"reader": viewer.user, "library": viewer.library, "kind": kind, "one": one, "other": other}
    Pairing.objects.filter(**pair).delete()
    if same and kind is Kind.MEASURE and not may_join(answers_in(pairings_of(viewer)).measures, one, other):
        raise Refused(
            f"“{names[one]}” and “{names[other]}” cannot be joined, since they, or results that are joined with them, "
            "name different splits or data sets."
        )
    if same is not None:
        Pairing.objects.create(**pair, one_name=names[one], other_name=names[other], same=same)
