"""Road probability -> clean lines.

Lines are in a site's pixels until the end, and so are the thresholds: they then serve every
model. A pixel of the aerial model is 1 m.
"""
