from notes.evidence.summaries.actions import begin_summary
from notes.passes.reading.worksheet import Sheet


def furnish(world):
    begin_summary(sheet=Sheet(world.viewer, world.reading))
