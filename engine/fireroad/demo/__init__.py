"""A generated forest on which the whole job can be shown."""
