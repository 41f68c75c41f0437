"""The hero: the built-in fox's head and tail, upright, with a cloak and a lantern. It faces -Y."""

import math
from collections.abc import Sequence

import bpy
from mathutils import Matrix, Vector

import critter
import palette
from critter import SIDES, Pelt
from shapes import UP, Triple, add_object, gradient, pose

SCALE = 0.85
# From where the fox has them to where the hero does.
MOVE_HEAD = pose((0, 0.54, 0.42))
MOVE_TAIL = pose((0, 0.16, 0.5), (-20, 0, 0), (0.72, 0.72, 0.72)) @ Matrix.Translation(-critter.TAIL[0])
HAND = Vector((-0.44, -0.16, 0.72))
HOOK = Vector((-0.9, -0.36, 1.86))
LANTERN = HOOK - UP * 0.4
CLOAK, LINING = palette.srgb(0x2AA6A8), palette.srgb(0x17666E)


def leg_joints(side: str) -> list[Vector]:
    return [Vector((0.15 * SIDES[side], y, z)) for y, z in ((0, 0.55), (-0.02, 0.3), (0, 0.06))]


def arm_joints(side: str) -> list[Vector]:
    return [Vector((0.24 * SIDES[side], 0, 1.0)), Vector((-HAND.x * SIDES[side], HAND.y, HAND.z))]


def skeleton() -> bpy.types.Object:
    rig = add_object("Bearer", bpy.data.armatures.new("Bearer"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")

    def chain(parent: str, names: Sequence[str], joints: Sequence[Triple]) -> None:
        for name, head, tail in zip(names, joints, joints[1:]):
            bone = rig.data.edit_bones.new(name)
            bone.head, bone.tail, bone.parent = head, tail, rig.data.edit_bones.get(parent)
            parent = name

    head = MOVE_HEAD @ critter.HEAD
    chain("", ["Hips", "Chest", "Head"], [(0, 0, 0.55), (0, 0, 0.75), (0, 0, 1.1), head])
    chain("Head", ["Eyes"], [head + Vector((0, -0.3, 0.04)), head + Vector((0, -0.3, 0.2))])
    chain("Hips", ["Tail1", "Tail2", "Tail3"], [MOVE_TAIL @ joint for joint in critter.TAIL])
    chain("Chest", ["Cloak", "Hem"], [(0, 0.15, 1.1), (0, 0.3, 0.82), (0, 0.42, 0.5)])
    for side in SIDES:
        chain("Head", [f"Ear.{side}", f"EarTip.{side}"], [MOVE_HEAD @ at for at in critter.ear_joints(side)])
        chain("Hips", [f"Thigh.{side}", f"Shin.{side}"], leg_joints(side))
        chain("Chest", [f"Arm.{side}"], arm_joints(side))
    chain("Arm.R", ["Staff", "Hook", "Lantern"], [HAND, HOOK, LANTERN, LANTERN - UP * 0.2])
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def along(start: Vector, end: Vector) -> Matrix:
    """Return a frame at `start` whose Z reaches `end` at 1."""
    return Matrix.LocRotScale(start, (end - start).to_track_quat("Z", "Y"), (1, 1, (end - start).length))


def move_since(pelt: Pelt, first: int, move: Matrix) -> None:
    pelt.points[first:] = [move @ point for point in pelt.points[first:]]


def add_fox_parts(pelt: Pelt) -> None:
    critter.add_head(pelt)
    for side in SIDES:
        critter.add_ear(pelt, side)
    move_since(pelt, 0, MOVE_HEAD)
    first = len(pelt.points)
    critter.add_tail(pelt)
    move_since(pelt, first, MOVE_TAIL)


def add_body(pelt: Pelt) -> None:
    pelt.ball(pose((0, 0, 0.78), scale=(0.29, 0.25, 0.38)), 10, 6,
              lambda point: palette.CREAM if point.y < -0.14 else palette.FUR)
    pelt.bind("Hips", ("Chest", (0, 0, 0.55), (0, 0, 0.9)))
    for side in SIDES:
        hip, knee, foot = leg_joints(side)
        profile = [(0.085, 0.08), (0.085, 0.22), (0.1, 0.34), (0.13, 0.52), (0, 0.66)]
        pelt.lathe(pose(hip.xy.to_3d()), 7, profile, gradient(palette.COCOA, palette.FUR, 0.2, 0.34))
        pelt.ball(pose(foot + Vector((0, -0.05, 0.02)), scale=(0.11, 0.17, 0.09)), 8, 4, palette.COCOA)
        pelt.bind(f"Thigh.{side}", (f"Shin.{side}", knee + UP * 0.1, knee - UP * 0.1))
        shoulder, hand = arm_joints(side)
        pelt.lathe(along(shoulder, hand), 7, [(0.09, 0), (0.07, 1)], palette.FUR)
        pelt.ball(pose(hand, scale=(0.095, 0.095, 0.095)), 7, 4, palette.COCOA)
        pelt.bind(f"Arm.{side}")


def add_cloak(pelt: Pelt) -> None:
    def row(radius: float, z: float, opening: float) -> list[Vector]:
        """Return an arc round the back that leaves so many degrees open each side of the front."""
        angles = [math.radians(opening + (360 - 2 * opening) * i / 12) for i in range(13)]
        pleat = 0.07 * (1.12 - z)
        return [Vector((math.sin(a), -math.cos(a), 0)) * (radius + pleat * (-1) ** i) + UP * z
                for i, a in enumerate(angles)]

    rows = [row(0.2, 1.14, 10), row(0.35, 1.0, 45), row(0.42, 0.8, 72), row(0.49, 0.58, 80),
            row(0.51, 0.52, 80)]
    for upper, lower, colour in zip(rows, rows[1:], (CLOAK, CLOAK, CLOAK, palette.GOLD)):
        for i in range(12):
            pelt.face([lower[i], lower[i + 1], upper[i + 1], upper[i]], colour)
            pelt.face([upper[i], upper[i + 1], lower[i + 1], lower[i]], LINING)
    pelt.bind("Chest", ("Cloak", (0, -0.1, 1.12), (0, 0.1, 0.9)), ("Hem", (0, 0, 0.9), (0, 0.1, 0.55)))
    pelt.lathe(pose((0, 0, 1.1)), 10, [(0.22, -0.07), (0.32, -0.02), (0.31, 0.06), (0.2, 0.1)], CLOAK)
    pelt.ball(pose((0, -0.31, 1.07), scale=(0.06, 0.04, 0.06)), 6, 3, palette.GOLD)
    pelt.bind("Chest")


def add_lantern(pelt: Pelt) -> None:
    bend = Vector((-0.62, -0.24, 1.8))
    pelt.lathe(along(HAND.lerp(bend, -0.35), bend), 5, [(0, 0), (0.03, 0), (0.035, 1)], palette.BARK)
    pelt.lathe(along(bend, HOOK), 5, [(0.035, -0.1), (0.03, 1.1), (0, 1.15)], palette.BARK)
    pelt.bind("Staff")
    cage = pose(LANTERN, scale=(1.25, 1.25, 1.25))
    pelt.lathe(cage, 6, [(0, 0.12), (0.14, 0.12), (0.03, 0.2), (0.012, 0.32)], palette.IRON)
    pelt.lathe(cage, 6, [(0, -0.18), (0.09, -0.15)], palette.IRON)
    pelt.material = "Glow"
    pelt.lathe(cage, 6, [(0.08, -0.15), (0.16, -0.07), (0.17, 0.04), (0.11, 0.12)], palette.GOLD)
    pelt.bind("Hook")


def build() -> bpy.types.Object:
    """Add the hero, and return its armature."""
    rig = skeleton()
    pelt = Pelt()
    pelt.name = "BearerBody"
    for add_part in (add_fox_parts, add_body, add_cloak, add_lantern):
        add_part(pelt)
    pelt.skin(rig)
    rig.scale = (SCALE, SCALE, SCALE)
    return rig
