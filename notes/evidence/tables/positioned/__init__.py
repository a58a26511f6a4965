"""A table from the words of a printed one, their type, and the rules between them.

`reading` runs the steps: words and lines, panels (subtables), extent (without caption and notes), parts (header and
body), columns, rows, header, naming, spanning and joining. Distances are in points, and thresholds in ems.
"""
