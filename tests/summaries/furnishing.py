from notes.passes.sheet import Sheet
from notes.summaries.actions import begin_summary


def furnish(world):
    begin_summary(sheet=Sheet(world.viewer, world.reading))
