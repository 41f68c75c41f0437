"""What is built on the island, and the empties that the game looks for."""

import random

import bpy
from mathutils import Matrix

import chart
import homestead
import palette
from chart import standing
from shapes import Model, add_object, gradient, pose, ring

ORIGIN = pose((0, 0, 0))
TOWER_HEIGHT = 6.2
# A layer that stops the hero, and neither the camera nor the birds.
PROP_LAYER = 2


def add_prop(name: str, mesh: bpy.types.Mesh, placement: Matrix) -> None:
    prop = add_object(name, mesh, placement)
    prop.parent = bpy.data.objects["Props"]


def add_block(model: Model, frame: Matrix, size: tuple[float, float, float], rng: random.Random) -> None:
    stone = palette.STONE.lerp(palette.SLATE, rng.random()) * rng.uniform(0.8, 1.05)
    model.box(frame @ pose((0, 0, 0), (0, 0, rng.uniform(-5, 5))), size, stone, floor=True)


def gate(rng: random.Random) -> Model:
    """The dungeon's door, in a heap of rock. It faces -Y."""
    model = Model("Gate")
    for x in (-1.15, 1.15):
        for course in range(4):
            add_block(model, pose((x, 0, 0.75 * course - 0.6)), (0.7, 0.9, 0.75), rng)
    add_block(model, pose((0, 0, 2.4)), (3.4, 1.1, 0.55), rng)
    add_block(model, pose((0, 0, 2.95)), (1.9, 0.9, 0.35), rng)
    for step in range(2):
        add_block(model, pose((0, -0.4 - 0.5 * step, -0.9)), (2.2 + 0.3 * step, 1.3, 1.2 - 0.28 * step), rng)
    for at, size in (((0, 2.3, 0.7), 2.1), ((-2.2, 1.2, 0.2), 1.4), ((2.1, 1.3, 0), 1.25)):
        model.lump(pose(at, scale=(size, size, size * 1.1)), 14,
                   gradient(palette.BEDROCK, palette.STONE, 0, 3), rng)
    model.box(pose((0, 0.1, -0.3)), (1.7, 0.2, 2.7), gradient(palette.FIRELIGHT * 0.6, palette.INK, 0, 1.5))
    model.material = "Glow"
    model.face(ring(pose((0, -0.62, 2.68), (90, 0, 0)), 4, 0.2, 0), palette.INK)
    return model


def tower() -> Model:
    """A striped tower that carries the beacon's bowl."""
    model = Model("Tower")
    model.lathe(ORIGIN, 10, [(2.3, -0.6), (2.2, 0.25), (1.7, 0.25), (1.65, 0.7), (0, 0.7)], palette.STONE)
    for stripe in range(5):
        profile = [(1.5 - 0.1 * level, 0.7 + 0.9 * level) for level in (stripe, stripe + 1)]
        model.lathe(ORIGIN, 10, profile, palette.TILE if stripe % 2 else palette.PLASTER)
    model.lathe(ORIGIN, 10, [(1.0, 5.1), (1.5, 5.4), (1.5, 5.6), (0, 5.6)], palette.TEAL)
    bowl = [(0.5, 5.6), (0.35, 5.8), (1.0, TOWER_HEIGHT), (1.1, TOWER_HEIGHT + 0.2), (0, TOWER_HEIGHT)]
    model.lathe(ORIGIN, 10, bowl, palette.GOLD)
    model.box(pose((0, -1.36, 0.7)), (0.7, 0.2, 1.2), palette.TEAL)
    for rise, radius in ((2.95, 1.2), (4.7, 1.01)):
        homestead.add_window(model, pose((0, -radius, rise), (84, 0, 0)), 6, 0.18)
    return model


def menhir(rng: random.Random) -> Model:
    model = Model("Menhir")
    model.lump(pose((0, 0, 0.6), scale=(0.6, 0.45, 1.5)), 14,
               gradient(palette.BEDROCK, palette.STONE, 0, 2), rng)
    return model


def stepping_stones(rng: random.Random) -> Model:
    model = Model("SteppingStones")
    for x, y, top in chart.STEPPING_STONES:
        frame = pose((x, y, 0), (0, 0, rng.uniform(0, 60)))
        model.lathe(frame, 7, [(1.5, -1.5), (1.15, top * 0.4), (1.35, top - 0.2)],
                    gradient(palette.BEDROCK, palette.CLAY, 0, top))
        model.lathe(frame, 7, [(1.35, top - 0.2), (1.4, top - 0.15), (1.25, top), (0, top)], palette.GRASS)
    return model


def add_buildings(rng: random.Random) -> None:
    add_prop("Gate", gate(rng).mesh(), standing(chart.GATE, 48, lift=-0.15))
    add_prop("Tower", tower().mesh(), standing(chart.BEACON, -18))
    add_prop("Cottage", homestead.cottage(rng).mesh(), standing(chart.CAMP, 50, 1.6))
    add_object("SteppingStones", stepping_stones(rng).mesh())["solid"] = True
    stone, post = menhir(rng).mesh(), homestead.lantern().mesh()
    for number, at in enumerate(ring(pose((*chart.STONE_RING, 0)), 6, 5.4, 0), 1):
        add_prop(f"Menhir{number}", stone, standing(at.xy, rng.uniform(0, 360), rng.uniform(0.8, 1.15)))
    for number, (x, y, yaw) in enumerate(chart.LANTERN_POSTS, 1):
        add_prop(f"LanternPost{number}", post, standing((x, y), yaw, 1.35))


def add_marks() -> None:
    add_object("Start", None, standing(chart.START, 180, lift=0.1))
    add_object("Finale", None, standing(chart.FINALE, 25, lift=0.1))
    add_object("Beacon", None, standing(chart.BEACON, lift=TOWER_HEIGHT))
    flocks = add_object("Flocks", None)
    for number, at in enumerate(chart.FLOCKS, 1):
        add_object(f"Flock{number}", None, standing(at, lift=1.5)).parent = flocks


def build(rng: random.Random) -> None:
    props = add_object("Props", None)
    props["solid"], props["collision_layers"] = True, PROP_LAYER
    add_buildings(rng)
    add_marks()
