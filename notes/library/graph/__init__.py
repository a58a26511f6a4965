"""The library as a graph, and the survey of a field."""
