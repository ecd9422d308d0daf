"""The command vehicle's window. It shows and asks; the engine decides."""
