from django.dispatch import Signal

# papers: a list of papers that were added, or whose details, tags or place in the trash changed.
papers_saved = Signal()

# paper, file, extraction (a readings.pdf Extraction, with the text of its pages).
file_extracted = Signal()

# paper, viewer: someone opened it at the desk.
paper_opened = Signal()

# kept, merged: two papers became one. Each room moves what points at `merged`.
papers_merged = Signal()
