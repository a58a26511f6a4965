from django.dispatch import Signal

# papers: a list of papers that were added, or whose details, tags or place in the trash changed.
papers_saved = Signal()

# paper, file, extraction (a readings.pdf Extraction, with the text of its pages).
file_extracted = Signal()

# file, sha256 (empty if it has none now), awaited (someone has the paper open): a PDF's LaTeX source came or went. The
# sender has the library's turn.
source_changed = Signal()

# paper: a newer version has another title, which the paper may be about to take.
title_changing = Signal()

# paper, viewer: someone opened it at the desk.
paper_opened = Signal()

# kept, merged: a job takes two papers for one. A receiver that returns True prevents the merge.
merge_proposed = Signal()

# kept, merged, chosen (by a reader, not a job), file_came_along (the kept paper had none to read), extracted (a job is
# about to store what that file holds): two papers became one. Each room moves what points at `merged`, and the journal
# notes it.
papers_merged = Signal()

# kept, merged, by (None for a job), changes (the journal's): something was done that `merging.undo` takes back.
# With `choice`, a title, a reader said which record a paper is; `merged` is then None unless the library had that one.
merge_recorded = Signal()

# papers (the kept one first), files (that it had to give up), changes: a merge was undone. The rows are back in their
# places, and each room makes again what it derives from them.
papers_parted = Signal()

# request, paper: the page of a paper's PDFs is being made. A receiver may answer with a notice, as HTML.
versions_shown = Signal()
