from django.dispatch import Signal

# paper_id; gained and lost, sets of the ids of works that it now cites and no longer cites; moved, a dict from a lost
# work to the one that its reference now leads to.
citations_changed = Signal()

# kept, merged: two works turned out to be one. References have moved already; `merged` is deleted afterwards.
works_merged = Signal()
