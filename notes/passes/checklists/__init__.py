"""The checklists of pass 2."""
