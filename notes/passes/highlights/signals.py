from django.dispatch import Signal

# highlight: it was made, changed, removed or restored. A removed one has the kind "quote".
highlight_saved = Signal()

# With a `claim` that its reader will check, and the page's `folio`. A receiver may answer with its outcome, as HTML.
tested_claim_shown = Signal()
