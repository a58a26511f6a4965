from django.dispatch import Signal

# reading: its stage, goal or number of finished passes changed. Where the reader can undo that, also move.
reading_changed = Signal()

# reading, number: the reader ended this pass with a decision.
pass_finished = Signal()

# reading, number: this pass is unfinished again.
pass_reopened = Signal()
