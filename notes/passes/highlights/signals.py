from django.dispatch import Signal

# highlight: it was made, changed, removed or restored. A removed one has the kind "quote".
highlight_saved = Signal()
