"""Work that spans rooms: adding with a goal, merging duplicates, and the two examples."""
