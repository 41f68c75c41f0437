"""The ground, the sea, and what lies on the horizon."""

import math
import random

from mathutils import Vector, geometry

import palette
from chart import height, inland, off_path, ripple
from shapes import UP, Model, add_object, gradient, pose, ring, smoothstep

FACET_SIZE = 1.15
HORIZON = 400
SEA_LAYER = 4  # It stops the birds, and not the hero.
WET_SAND = palette.srgb(0xC9AE86)
# sea.glsl tells the depth from the green of these.
SHALLOWS, DEEPS = palette.srgb(0x58D0C0), palette.srgb(0x1C5A8C)


def lattice(spacing: float, jitter: float, rng: random.Random) -> list[Vector]:
    """Return the corners of even triangles that cover the island and its shallows."""
    return [Vector(((column + row % 2 / 2) * spacing + rng.uniform(-jitter, jitter),
                    row * spacing * 0.866 + rng.uniform(-jitter, jitter)))
            for row in range(-int(44 / spacing), int(42 / spacing))
            for column in range(-int(30 / spacing), int(32 / spacing))]


def triangulate(points: list[Vector]) -> list[list[Vector]]:
    corners, _, triangles, *_ = geometry.delaunay_2d_cdt(points, [], [], 0, 1e-5)
    return [[corners[i] for i in triangle] for triangle in triangles]


def ground_colour(facet: list[Vector]) -> Vector:
    middle = sum(facet, Vector()) / 3
    if geometry.normal(facet).z < 0.72 and middle.z > 0.3:
        return palette.SLATE.lerp(palette.CLAY, smoothstep(0.5, 3.5, middle.z))
    grass = palette.GRASS_DEEP.lerp(palette.GRASS_SUNNY, smoothstep(-0.6, 0.7, ripple(middle, 6)))
    colour = grass.lerp(palette.DIRT, smoothstep(0.3, -0.3, off_path(middle)))
    colour = colour.lerp(palette.SAND, smoothstep(0.62, 0.5, middle.z))
    return colour.lerp(WET_SAND, smoothstep(0.3, 0, middle.z))


def add_ground(rng: random.Random) -> None:
    ground = Model("Ground")
    points = [point for point in lattice(FACET_SIZE, 0.25, rng) if inland(point) > -2.6]
    for triangle in triangulate(points):
        if max((triangle[i] - triangle[i - 1]).length for i in range(3)) < 2 * FACET_SIZE:
            facet = [Vector((*corner, height(corner))) for corner in triangle]
            ground.face(facet, ground_colour(facet) * rng.uniform(0.93, 1.05))
    add_object("Ground", ground.mesh())["solid"] = True


def add_sea(rng: random.Random) -> None:
    """It has a hole where the island is, so that no pixel is shaded for both."""
    sea = Model("Sea")
    points = [point for point in lattice(1.3, 0, rng) if -7 < inland(point) < 2]
    points += [corner.xy for radius in (48, 120, HORIZON) for corner in ring(pose((0, 0, 0)), 16, radius, 0)]
    for triangle in triangulate(points):
        if min(map(inland, triangle)) < 0.5:
            sea.face([corner.to_3d() for corner in triangle],
                     lambda point: SHALLOWS.lerp(DEEPS, min(1, max(0, (1 - inland(point)) / 6))))
    surface = add_object("Sea", sea.mesh())
    surface["solid"], surface["collision_layers"] = True, SEA_LAYER


def add_far_islands(rng: random.Random) -> None:
    model = Model("FarIslands")
    for bearing, away, size in ((-52, 95, 13), (-43, 120, 9), (4, 135, 12), (38, 100, 16), (47, 78, 7),
                                (85, 110, 18), (140, 95, 12), (195, 120, 17), (255, 90, 11), (-8, 62, 2.2),
                                (-38, 48, 2.6), (-42, 45, 1.4)):
        centre = Vector((math.sin(math.radians(bearing)), math.cos(math.radians(bearing)), 0)) * away
        for peak in range(3):
            width = size * (1 - 0.25 * peak)
            at = centre + Vector((rng.uniform(-1, 1), rng.uniform(-1, 1), 0)) * size * 0.6 * peak
            tall = width * (0.75 if size > 5 else 1.5)
            foot, shoulder = (ring(pose(at), 6, width * share, tall * rise, rise)
                              for share, rise in ((1, -0.05), (0.55, 0.55)))
            shoulder = [corner + UP * rng.uniform(-0.15, 0.15) * tall for corner in shoulder]
            paint = gradient(palette.BEDROCK * 0.6, palette.PINE if size > 5 else palette.SLATE, 0, tall)
            model.band(foot, shoulder, paint)
            model.band(shoulder, [at + UP * tall * 0.9] * 6, paint)
    add_object(model.name, model.mesh())


def add_clouds(rng: random.Random) -> None:
    model = Model("Clouds")
    for number in range(16):
        rise = rng.uniform(12, 24)
        bank = pose((0, 0, rise), (0, 0, 22.5 * number + rng.uniform(-7, 7)))
        bank @= pose((0, rng.uniform(85, 120), 0))
        paint = gradient(palette.WHITE, palette.BLOSSOM_TIP, rise - 1, rise + 3)
        for puff in (-1.6, -0.7, 0.2, 1.3):
            size = rng.uniform(4, 5.5) * (1 - 0.22 * abs(puff))
            frame = pose((puff * 5, rng.uniform(-2, 2), size * 0.2), scale=(size * 1.3, size, size * 0.4))
            model.lump(bank @ frame, 20, paint, rng)
    add_object(model.name, model.mesh())


def build(rng: random.Random) -> None:
    add_ground(rng)
    add_sea(rng)
    add_far_islands(rng)
    add_clouds(rng)
