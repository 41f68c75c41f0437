"""The creature's skeleton and skinned mesh. It faces -Y, which is glTF's forward (+Z)."""

import math
from collections.abc import Sequence

import bpy
from mathutils import Matrix, Vector

import palette
from layout import CRITTER, on_ground
from shapes import Model, Paint, Triple, add_object, gradient, pose, ring, smoothstep

SIDES = {"L": 1, "R": -1}
# Each pair of legs: parent bone, position along the body, and the way the middle joint bends.
LEG_PAIRS = {"Front": ("Chest", -0.27, 1), "Hind": ("Hips", 0.27, -1)}
HEAD = Vector((0, -0.56, 1.0))
HEAD_RADII = Vector((0.45, 0.38, 0.36))
TAIL = [Vector(joint) for joint in ((0, 0.42, 0.66), (0, 0.72, 0.8), (0, 0.95, 1.05), (0, 1.08, 1.5))]


def leg_joints(pair: str, side: str) -> list[Vector]:
    """Return the hip, the knee and the centre of the paw."""
    _, y, bend = LEG_PAIRS[pair]
    x = 0.2 * SIDES[side]
    return [Vector((x, y, 0.56)), Vector((x, y + 0.09 * bend, 0.32)), Vector((x, y, 0.09))]


def ear_joints(side: str) -> list[Vector]:
    base = HEAD + Vector((0.22 * SIDES[side], 0.05, 0.2))
    return [base + Vector((0.38 * SIDES[side], 0.05, 0.68)) * along for along in (0, 0.5, 1)]


def skeleton() -> bpy.types.Object:
    rig = add_object("Critter", bpy.data.armatures.new("Critter"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")

    def chain(parent: str, names: Sequence[str], joints: Sequence[Triple]) -> None:
        for name, head, tail in zip(names, joints, joints[1:]):
            bone = rig.data.edit_bones.new(name)
            bone.head, bone.tail, bone.parent = head, tail, rig.data.edit_bones.get(parent)
            parent = name

    chain("", ["Hips", "Chest", "Head"], [(0, 0.27, 0.62), (0, 0, 0.62), (0, -0.38, 0.8), HEAD])
    chain("Head", ["Eyes"], [HEAD + Vector((0, -0.3, 0.04)), HEAD + Vector((0, -0.3, 0.2))])
    chain("Hips", ["Tail1", "Tail2", "Tail3"], TAIL)
    for side in SIDES:
        chain("Head", [f"Ear.{side}", f"EarTip.{side}"], ear_joints(side))
        for pair, (parent, _, _) in LEG_PAIRS.items():
            chain(parent, [f"{pair}Leg.{side}", f"{pair}Paw.{side}"], leg_joints(pair, side))
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


class Pelt(Model):
    """A smooth model that records bone weights as its parts are finished."""

    def __init__(self) -> None:
        super().__init__("CritterBody", smooth=True)
        self.weights: list[dict[str, float]] = []

    def bind(self, root: str, *blends: tuple[str, Triple, Triple]) -> None:
        """Weight the new vertices to `root`, handing over to each next bone between two points."""
        self.part()
        for point in self.points[len(self.weights):]:
            weights = {root: 1.0}
            for bone, start, end in blends:
                axis = Vector(end) - Vector(start)
                share = smoothstep(0, axis.length_squared, (point - Vector(start)).dot(axis))
                weights = {name: weight * (1 - share) for name, weight in weights.items()} | {bone: share}
            self.weights.append(weights)

    def ball(self, frame: Matrix, sides: int, rows: int, paint: Paint) -> None:
        angles = [math.pi * row / rows for row in range(rows + 1)]
        self.lathe(frame, sides, [(math.sin(angle), -math.cos(angle)) for angle in angles], paint)

    def skin(self, rig: bpy.types.Object) -> None:
        """Add the finished mesh, deformed by the armature."""
        body = add_object(self.name, self.mesh())
        groups = {bone.name: body.vertex_groups.new(name=bone.name) for bone in rig.data.bones}
        for index, weights in enumerate(self.weights):
            for bone, weight in weights.items():
                if weight > 0:
                    groups[bone].add([index], weight, "REPLACE")
        body.parent = rig
        body.modifiers.new("Skin", "ARMATURE").object = rig


def add_body(pelt: Pelt) -> None:
    def coat(point: Vector) -> Vector:
        return palette.FUR.lerp(palette.CREAM, max(smoothstep(0.48, 0.36, point.z),
                                                   smoothstep(-0.32, -0.44, point.y)))

    pelt.ball(pose((0, 0, 0.63), (90, 0, 0), (0.37, 0.35, 0.57)), 10, 8, coat)
    pelt.bind("Hips", ("Chest", (0, 0.25, 0), (0, -0.25, 0)))
    # A neckerchief hides the seam between head and body.
    collar = pose((0, -0.41, 0.79), (42, 0, 0))
    pelt.lathe(collar, 10, [(0.28, -0.12), (0.37, -0.05), (0.36, 0.02), (0.27, 0.08)], palette.TEAL)
    bib = pose((0, -0.62, 0.62), (172, 0, 0), (1, 0.4, 1))
    pelt.lathe(bib, 6, [(0.22, -0.04), (0, 0.25)], palette.TEAL)
    pelt.bind("Chest", ("Head", (0, -0.3, 0.65), (0, -0.7, 1.1)))


def on_head(yaw: float, pitch: float) -> Matrix:
    """Return a frame on the skull with Z pointing out of it and Y up."""
    turn = pose((0, 0, 0), (90 - pitch, 0, yaw))
    return Matrix.Translation(HEAD + turn.col[2].xyz * HEAD_RADII) @ turn


def add_head(pelt: Pelt) -> None:
    def mask(point: Vector) -> Vector:
        return palette.FUR.lerp(palette.CREAM, smoothstep(-0.01, -0.08, point.z - HEAD.z))

    pelt.ball(pose(HEAD, scale=HEAD_RADII), 14, 10, mask)
    pelt.ball(on_head(0, -17) @ pose((0, 0, 0), scale=(0.16, 0.11, 0.16)), 8, 4, palette.CREAM)
    pelt.ball(on_head(0, -17) @ pose((0, 0.06, 0.14), scale=(0.055, 0.04, 0.04)), 6, 3, palette.INK)
    for sign in SIDES.values():
        pelt.lathe(on_head(78 * sign, -20), 5, [(0.15, -0.08), (0, 0.19)], palette.CREAM)
    pelt.bind("Head")
    for sign in SIDES.values():
        eye = on_head(31 * sign, 8)
        pelt.ball(eye @ pose((0, 0, -0.01), scale=(0.075, 0.095, 0.04)), 10, 3, palette.INK)
        pelt.lathe(eye @ pose((-0.015, 0.035, 0.026)), 6, [(0.027, 0), (0, 0.012)], palette.WHITE)
    pelt.bind("Eyes")


def add_ear(pelt: Pelt, side: str) -> None:
    base, middle, tip = ear_joints(side)
    length = (tip - base).length
    aim = pose(base, (-4, 29 * SIDES[side], 0)) @ pose((0, 0, 0), (0, 0, 12 * SIDES[side]))

    def fur(point: Vector) -> Vector:
        return palette.FUR.lerp(palette.COCOA, smoothstep(0.55, 0.8, (point - base).length / length))

    profile = [(0.12, 0), (0.21, 0.3), (0.19, 0.55), (0.11, 0.8), (0, 1)]
    pelt.lathe(aim @ pose((0, 0, 0), scale=(1, 0.42, length)), 6, profile, fur)
    lining = aim @ pose((0, -0.06, 0.08), scale=(0.64, 0.2, length * 0.74))
    pelt.lathe(lining, 6, profile, palette.BLOSSOM_TIP)
    pelt.bind("Head", (f"Ear.{side}", base, base.lerp(middle, 0.5)),
              (f"EarTip.{side}", base.lerp(middle, 0.5), middle.lerp(tip, 0.5)))


def add_tail(pelt: Pelt) -> None:
    # Each section: y, z, radius, and tilt from upright.
    sections = [(0.42, 0.66, 0.08, 70), (0.6, 0.73, 0.16, 64), (0.77, 0.84, 0.27, 52), (0.92, 1.01, 0.33, 36),
                (1.01, 1.2, 0.29, 20), (1.05, 1.39, 0.16, 8), (1.04, 1.62, 0, 0)]
    rings = [ring(pose((0, y, z), (-tilt, 0, 0)), 10, radius, 0) for y, z, radius, tilt in sections]
    for i, corner in enumerate(rings[4]):
        corner.z += 0.06 if i % 2 else -0.06  # A zigzag edge for the white tip.
    for i, (lower, upper) in enumerate(zip(rings, rings[1:])):
        pelt.band(lower, upper, palette.FUR if i < 4 else palette.CREAM)
    root, first, second, tip = TAIL
    pelt.bind("Hips", ("Tail1", root, root.lerp(first, 0.6)), ("Tail2", root.lerp(first, 0.5), second),
              ("Tail3", first.lerp(second, 0.5), second.lerp(tip, 0.5)))


def add_leg(pelt: Pelt, pair: str, side: str) -> None:
    hip, knee, paw = leg_joints(pair, side)
    toe = paw + Vector((0, -0.03, 0))
    sections = [(toe, 0, 0), (toe, 0.105, 0.01), (toe, 0.115, 0.09), (paw.lerp(knee, 0.3), 0.085, 0.18),
                (paw.lerp(knee, 0.7), 0.105, 0.32), (hip * 0.92, 0.15, 0.52), (hip * 0.6, 0.05, 0.72)]
    rings = [ring(pose(centre.xy.to_3d()), 7, radius, z) for centre, radius, z in sections]
    for lower, upper in zip(rings, rings[1:]):
        pelt.band(lower, upper, gradient(palette.COCOA, palette.FUR, 0.17, 0.33))
    pelt.bind(LEG_PAIRS[pair][0], (f"{pair}Leg.{side}", (0, 0, 0.72), (0, 0, 0.42)),
              (f"{pair}Paw.{side}", (0, 0, 0.44), (0, 0, 0.2)))


def build() -> bpy.types.Object:
    """Add the creature, and return its armature."""
    rig = skeleton()
    pelt = Pelt()
    add_body(pelt)
    add_head(pelt)
    add_tail(pelt)
    for side in SIDES:
        add_ear(pelt, side)
        for pair in LEG_PAIRS:
            add_leg(pelt, pair, side)
    pelt.skin(rig)
    rig.location = on_ground(CRITTER).translation
    rig.scale = (1.2, 1.2, 1.2)
    rig["species"] = "fennec puff"
    rig["friendly"] = 1
    return rig
