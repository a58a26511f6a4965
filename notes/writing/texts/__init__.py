"""Whatever a reader writes: saving, history, rendering and links."""
