"""Two papers become one, and can be parted again.

merge.py        merges two papers
undo.py         takes a merge back
belongings.py   decides which of their files and exhibits are the same
journal.py      notes what a merge does to the rows of any room, so that it can be taken back
"""
