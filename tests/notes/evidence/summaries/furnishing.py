from notes.evidence.summaries.actions import add_passages
from notes.passes.reading.worksheet import Worksheet


def furnish(world):
    add_passages(worksheet=Worksheet(world.viewer, world.reading))
