"""Everything that comes in: the add box and `threepass add`, bibliographies, Markdown notes and exported data."""
