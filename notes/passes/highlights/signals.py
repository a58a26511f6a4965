from django.dispatch import Signal

# highlight: it was made, changed, removed or restored. A removed one has the kind "quote".
highlight_saved = Signal()

# claim, folio (the page's): a claim under test is being shown. A receiver may answer with its outcome, as HTML.
tested_claim_shown = Signal()

# ledger: its measured claims are about to be shown. A receiver may answer with a function that gives more HTML for one.
measured_claims_shown = Signal()
