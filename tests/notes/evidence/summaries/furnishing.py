from notes.evidence.summaries.actions import begin_summary
from notes.passes.reading.worksheet import Worksheet


def furnish(world):
    begin_summary(worksheet=Worksheet(world.viewer, world.reading))
