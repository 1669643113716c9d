"""What the ground allows: paths, sight, cover and heights. It holds no rule, and refuses nothing.

`geometry_of` is the way in. Shapely is imported only for a fight that has terrain.
"""

from affray.core.geometry.cache import geometry_of
from affray.core.geometry.flat import Geometry

__all__ = ["Geometry", "geometry_of"]
