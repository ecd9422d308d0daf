"""Training of road models. Needs the `train` extra; mapping and routing never import it."""
