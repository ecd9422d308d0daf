"""Finding the roads in imagery."""

from fireroad.surveying.mapper import BLOCK_PX, Mapper
from fireroad.surveying.stages import Preview

__all__ = ["BLOCK_PX", "Mapper", "Preview"]
