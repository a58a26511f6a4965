"""A paper's way from an identifier, a record or a PDF to an extracted paper in the library.

1. Arrive     new_papers.py adds the paper, unless arrivals.py finds that the library has it.
2. Look up    lookup.py asks arXiv, or a DOI's agency, for its details.
3. Download   download.py gets its PDF from arXiv.
4. Store      storage.py keeps the PDF's bytes.
5. Extract    extraction.py reads the PDF, and keeps its outline, exhibits and pages.
6. Settle     identity.py decides which paper this is, and merges it if it was here already. upload_check.py holds back
              a PDF that was uploaded for one paper and looks like another.

A lookup's answer is settled in the same way as a PDF. A paper that arrives as a PDF begins at step 4, and is looked
up afterwards if it prints an identifier.

jobs.py runs steps 2 to 6. They queue nothing: each writes on the paper what is due next, and the jobs go by that.
back_off.py says when a paper that a service has failed is due again.

Two more steps follow, for which the paper does not wait. source_fetching.py gets the PDF's LaTeX source from arXiv, and
maths_reading.py reads the maths once that has come, or once someone has opened the paper. close_reading.py has what
that shares with the jobs of other rooms.
"""
