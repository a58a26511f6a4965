from django.dispatch import Signal

# text (with its scope loaded), by: sent once the text is saved and rendered.
text_saved = Signal()
