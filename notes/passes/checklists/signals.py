from django.dispatch import Signal

# With `request`, `worksheet` and `checklist`. A receiver may answer with HTML to stand above the questions.
checklist_shown = Signal()

# With `checklist` and the `question`'s key. A receiver may answer with HTML to stand under the question.
question_shown = Signal()
