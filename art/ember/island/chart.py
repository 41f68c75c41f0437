"""Where things are on the island, in metres. The sea is at 0, and the camera starts looking along +Y."""

import math

from mathutils import Matrix, Vector, noise

from layout import Stroke, stroke_distance
from shapes import pose, smoothstep

START = (1.0, -23.0)
GATE = (-4.2, -17.2)
BEACON = (11.5, 21.5)
FINALE = (9.4, 17.6)
STONE_RING = (13.0, 3.0)
CAMP = (-15.5, -11.5)
ISLET = (-10.0, 11.0)
# Each flock circles over one of these.
FLOCKS = ((2.5, -12.0), (11.5, -8.5), STONE_RING, (9.0, 15.5), ISLET, (-10.5, -7.0))
# x, y and the height of the top: from the western shore to the islet, and on up to the headland.
STEPPING_STONES = ((-11.6, 0.6, 0.7), (-10.6, 3.9, 0.9), (-3.9, 12.4, 1.9), (-0.6, 13.4, 2.6))
# x, y and yaw.
LANTERN_POSTS = ((4.2, -17.5, 180), (15, -4, 180), (14.6, 11, 180), (-13.2, -3, 0))

COASTS: tuple[Stroke, ...] = (
    ((1, -21, 8.5), (8, -9, 11), (13, 4, 9.5), (10, 18, 8.5)),
    ((-2, -16, 8), (-12, -8.5, 8)),
    ((*ISLET, 5.6), (-9.5, 11.2, 5.6)),
)
PATHS: tuple[Stroke, ...] = (
    ((-3.4, -18.2, 1.0), (1, -21, 1.3), (2.5, -13, 0.9), (10, -8.5, 0.8), (13, -2, 0.8), (*STONE_RING, 1.2),
     (13.2, 9, 0.8), (10, 15, 0.8), (*BEACON, 1.2)),
    ((2.5, -13, 0.8), (-4, -10.5, 0.7), (-10.5, -7, 0.8), (-11.6, -2, 0.8)),
)
# x, y, the radius of the level top, that of the foot, and the height.
HILLS = ((10, 19, 6.5, 15, 2.9), (*STONE_RING, 4, 10, 0.9), (*ISLET, 3.2, 5.4, 0.6), (-7.5, -15.5, 1, 5, 1.3),
         (17, -11, 0.5, 6, 1.4), (6.5, -2.5, 0.3, 4.5, 1.0), (7.5, -17.5, 0.3, 4.5, 0.8))


def ripple(point: Vector, size: float) -> float:
    """Return smooth noise, from about -1 to 1, with bumps of that size."""
    return float(noise.noise(Vector((point.x / size, point.y / size, 0.37))))


def inland(point: Vector) -> float:
    """Return the distance from the waterline, negative at sea."""
    return 0.9 * ripple(point, 5) - min(stroke_distance(coast, point) for coast in COASTS)


def off_path(point: Vector) -> float:
    return min(stroke_distance(path, point) for path in PATHS)


def height(point: Vector) -> float:
    shore = inland(point)
    if shore < 0:
        return 0.55 * shore
    hills = sum(rise * smoothstep(foot, top, math.hypot(point.x - x, point.y - y))
                for x, y, top, foot, rise in HILLS)
    meadow = (0.45 + 0.4 * ripple(point, 4.5)) * smoothstep(1.5, 5, shore)
    return 0.5 * smoothstep(-2.5, 2.5, shore) * smoothstep(0, 0.6, shore) + meadow \
        + hills * smoothstep(0, 1.7, shore)


def standing(at: tuple[float, float], yaw: float = 0, size: float = 1, lift: float = 0) -> Matrix:
    """Return the transform of something on the ground."""
    return pose((*at, height(Vector(at)) + lift), (0, 0, yaw), (size, size, size))
