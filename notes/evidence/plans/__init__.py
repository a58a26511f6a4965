"""The implementation plan of pass 3, with its experiments."""
