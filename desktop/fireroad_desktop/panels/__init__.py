"""One panel for each job, beside the map."""
