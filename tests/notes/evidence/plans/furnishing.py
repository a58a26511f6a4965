from notes.evidence.plans import actions
from notes.evidence.results.cells import scored_cells
from notes.passes.highlights.actions import add_highlight, set_to_check
from notes.passes.highlights.places import Place
from tests.access.world import MARKER
from tests.support.making import write
from tests.support.tables import confirmed_table


def furnish(world):
    reading = world.reading
    claim = add_highlight(reading=reading, kind="believed", place=Place(quote=f"We suspect {MARKER}."))
    experiment = set_to_check(highlight=claim, to_check=True).experiment
    write(reading.scope, experiment.slot, MARKER)
    write(reading.scope, "plan.contribution", MARKER)
    cell = next(scored_cells([confirmed_table(reading=reading, text=f"Method,BLEU\n{MARKER},27.3")]))
    return {
        "experiment_id": experiment.pk,
        "hyperparameter_id": actions.add_hyperparameter(reading=reading, name=MARKER, value="6").pk,
        "component_id": actions.add_component(reading=reading, name=MARKER).pk,
        "reproduction_id": actions.add_reproduction(reading=reading, cell=cell.key, numbers="27.1").pk,
    }
