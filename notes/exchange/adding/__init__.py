"""The add box and `threepass add`, which take identifiers, links, words to search for, and files."""
