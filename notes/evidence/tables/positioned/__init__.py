"""A table from the words of a printed one, their type, and the rules between them.

words, lines -> extent (without caption and notes) -> parts (header and body) -> columns -> header, rows -> naming.
Distances are in points, and thresholds in ems of the table's type.
"""
