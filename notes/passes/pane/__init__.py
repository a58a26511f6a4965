"""The PDF's pane, which is the left half of the desk: the skim view, the gallery and the whole PDF."""
