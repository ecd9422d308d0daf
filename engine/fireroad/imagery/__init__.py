"""Image files -> blocks of pixels at a model's ground resolution."""
