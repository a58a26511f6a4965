PUBLIC = {"health"}
