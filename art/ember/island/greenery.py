"""Trees, rocks and flowers: the built-in scene's meshes, placed many times."""

import random

from mathutils import Vector

import chart
import nature
import palette
from chart import inland, off_path, standing
from landmarks import add_prop
from shapes import add_object

# x, y and size. They keep to the edges, where they hide little from the camera.
TREES = {
    "Pine": [(17.5, -12.5, 2.2), (15.6, -14.4, 1.6), (18.2, -8.6, 1.7), (20.2, -1.5, 2.0), (20.6, 7.2, 2.1),
             (18.6, 10.2, 1.6), (16.4, 17.5, 1.9), (15.6, 21.4, 1.4), (-7.6, -19.2, 1.6), (-17.9, -13.9, 1.2),
             (-17.6, -7.6, 1.8), (6.6, 22.6, 1.2), (8.2, -22.4, 1.6)],
    "Oak": [(13.6, -17.2, 1.6), (4.6, -3.2, 1.15), (-16.6, -4.6, 1.3)],
    "Cherry": [(7.2, -18.6, 1.55), (-12.4, 13.4, 1.7), (6.2, 8.6, 1.4), (-3.6, -7.9, 1.25)],
}


def spots(count: int, clearance: float, rng: random.Random) -> list[Vector]:
    """Return places on the grass that are so far from the paths and the middles of the flocks."""
    found: list[Vector] = []
    clearings = [Vector(at) for at in (*chart.FLOCKS, chart.START, chart.BEACON, chart.CAMP, chart.GATE)]
    while len(found) < count:
        point = Vector((rng.uniform(-22, 24), rng.uniform(-30, 28)))
        if inland(point) > 2 and off_path(point) > 0.2 + clearance / 3 \
                and all((point - other).length > clearance for other in clearings):
            found.append(point)
    return found


def build(rng: random.Random) -> None:
    for tree in (nature.pine(rng), nature.broadleaf("Oak", palette.LEAF, palette.LEAF_TIP, rng),
                 nature.broadleaf("Cherry", palette.BLOSSOM, palette.BLOSSOM_TIP, rng)):
        mesh = tree.mesh()
        for number, (x, y, size) in enumerate(TREES[tree.name], 1):
            add_prop(f"{tree.name}{number}", mesh, standing((x, y), rng.uniform(0, 360), size, -0.1))

    rock = nature.boulder("Rock", palette.BEDROCK, palette.STONE, 11, rng).mesh()
    for number, at in enumerate(spots(12, 5.5, rng), 1):
        add_prop(f"Rock{number}", rock, standing(at, rng.uniform(0, 360), rng.uniform(1.2, 2.4), -0.05))

    # One parent for all that is too small to cast a shadow.
    undergrowth = add_object("Undergrowth", None)
    for plant, count, clearance, size in (
            (nature.boulder("Bush", palette.PINE, palette.GRASS, 16, rng), 20, 4.5, 1.7),
            (nature.tuft(), 130, 0, 1.6), (nature.mushroom(), 12, 3, 1.4),
            (nature.flowers("Daisies", palette.CREAM), 36, 0, 1.4),
            (nature.flowers("Violets", palette.VIOLET), 28, 0, 1.4)):
        mesh = plant.mesh()
        for number, at in enumerate(spots(count, clearance, rng), 1):
            placement = standing(at, rng.uniform(0, 360), size * rng.uniform(0.75, 1.25))
            add_object(f"{plant.name}{number}", mesh, placement).parent = undergrowth
