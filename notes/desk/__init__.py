"""Pages that bring the rooms together: dashboard, reading desk and paper page."""
