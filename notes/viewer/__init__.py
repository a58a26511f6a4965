"""The left half of the desk: the skim view, the gallery and the whole PDF."""
