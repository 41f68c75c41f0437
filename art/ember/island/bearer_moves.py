"""The hero's clips, all in place. Phases run from 0 to 1; a positive X turn swings a limb back."""

import bpy
from mathutils import Matrix

from critter import SIDES
from gaits import FRAMES_PER_SECOND, Rig, lift_hips, pulse, record, turn, wave
from shapes import smoothstep


def trail(rig: Rig, phase: float, wind: float, bounce: float) -> None:
    """Let the ears, the cloak and the tail stream back by `wind` degrees, and flutter by `bounce`."""
    turn(rig, "Cloak", (0.35 * wind + 0.4 * bounce * wave(2 * phase, 0.2), 0, 0))
    turn(rig, "Hem", (0.4 * wind + bounce * wave(2 * phase, 0.4), 0.5 * bounce * wave(phase), 0))
    for link in range(3):
        sway = wave(phase, 0.2 + 0.14 * link)
        turn(rig, f"Tail{link + 1}", (-0.05 * wind + 0.6 * bounce * wave(2 * phase, 0.3 + 0.15 * link),
                                      10 * sway, -12 * sway))
    for side in SIDES:
        turn(rig, f"Ear.{side}", (-0.5 * wind + 0.6 * bounce * wave(2 * phase, 0.35), 0, 0))
        turn(rig, f"EarTip.{side}", (-0.2 * wind + bounce * wave(2 * phase, 0.5), 0, 0))
    rig.pose.bones["Eyes"].scale.y = 1


def carry(rig: Rig, arm: float, staff: float, lantern: float) -> None:
    """Pitch the right arm, the staff and the lantern, each counted from the chest."""
    turn(rig, "Arm.R", (arm, 0, 0))
    turn(rig, "Staff", (staff - arm, 0, 0))
    turn(rig, "Hook", (lantern - staff, 0, 0))


def leg(rig: Rig, side: str, thigh: float, knee: float) -> None:
    turn(rig, f"Thigh.{side}", (thigh, 0, 0))
    turn(rig, f"Shin.{side}", (knee, 0, 0))


def idle(rig: Rig, phase: float) -> None:
    lift_hips(rig, -0.008 + 0.008 * wave(2 * phase))
    turn(rig, "Hips", (0, 0, 2 * wave(phase)))
    turn(rig, "Chest", (2 * wave(2 * phase, 0.1), 0, 0))
    turn(rig, "Head", (-4 + 2 * wave(2 * phase, 0.2), 5 * wave(phase, 0.1), 24 * wave(phase)))
    turn(rig, "Arm.L", (4 * wave(2 * phase), 8, 0))
    carry(rig, 0, 2 * wave(2 * phase), 7 * wave(2 * phase, 0.25))
    trail(rig, phase, 2, 4)
    rig.pose.bones["Eyes"].scale.y = 1 - 0.88 * pulse(phase, 0.625, 0.04)
    for side in SIDES:
        leg(rig, side, 0, 0)


def stride(rig: Rig, phase: float, reach: float, lean: float, hop: float) -> None:
    lift_hips(rig, hop * (0.3 + wave(2 * phase, -0.1)))
    turn(rig, "Hips", (lean, 3 * wave(phase), 0.15 * reach * wave(phase)))
    turn(rig, "Chest", (0.3 * lean, -3 * wave(phase), -0.3 * reach * wave(phase)))
    turn(rig, "Head", (-lean + 3 * wave(2 * phase, 0.2), 0, 0.15 * reach * wave(phase)))
    turn(rig, "Arm.L", (-1.1 * reach * wave(phase), -8, 0))
    carry(rig, -10 + 0.3 * reach * wave(phase), 5 * wave(phase, 0.1),
          lean + 0.4 * reach * wave(2 * phase, 0.3))
    for side, lag in (("L", 0), ("R", 0.5)):
        leg(rig, side, reach * wave(phase, lag) - lean, 1.5 * reach * max(0, wave(phase, lag + 0.18)))


def walk(rig: Rig, phase: float) -> None:
    stride(rig, phase, 32, 3, 0.018)
    trail(rig, phase, 10, 6)


def run(rig: Rig, phase: float) -> None:
    stride(rig, phase, 58, 14, 0.05)
    trail(rig, phase, 42, 12)


def airborne(rig: Rig, phase: float, rising: float) -> None:
    lift_hips(rig, 0)
    turn(rig, "Hips", (8 - 12 * rising, 0, 0))
    turn(rig, "Chest", (-4 * rising, 0, 10 * rising))
    turn(rig, "Head", (8 - 20 * rising, 0, -10 * rising))
    turn(rig, "Arm.L", (-20, -70 - 30 * rising + 8 * wave(phase), 0))
    carry(rig, -45, -8, 15 * wave(phase))
    leg(rig, "L", -25 - 45 * rising + 8 * wave(phase), 25 + 55 * rising)
    leg(rig, "R", 5 + 25 * rising - 8 * wave(phase), 30)
    trail(rig, phase, 75 - 70 * rising, 8)


def jump(rig: Rig, phase: float) -> None:
    airborne(rig, phase, 1)


def fall(rig: Rig, phase: float) -> None:
    airborne(rig, phase, 0)


def swing(rig: Rig, phase: float) -> None:
    """A whole turn on the spot, with the lantern flung out at arm's length."""
    out = smoothstep(0, 0.2, phase) * smoothstep(1, 0.75, phase)
    lift_hips(rig, 0.14 * out)
    turn(rig, "Hips", (0, 0, 360 * smoothstep(0, 0.9, phase)))
    turn(rig, "Chest", (0, 8 * out, -20 * out))
    turn(rig, "Head", (0, -8 * out, 25 * out))
    turn(rig, "Arm.L", (0, -60 * out, 0))
    turn(rig, "Arm.R", (0, 55 * out, 0))
    turn(rig, "Staff", (0, -132 * out, 0))
    turn(rig, "Hook", (0, 150 * out, 0))
    leg(rig, "L", -35 * out, 70 * out)
    leg(rig, "R", 12 * out, 15 * out)
    trail(rig, phase, 70 * out, 5)


def cheer(rig: Rig, phase: float) -> None:
    up = max(0, wave(phase))
    crouch = max(0, -wave(phase))
    lift_hips(rig, 0.4 * up - 0.08 * crouch)
    turn(rig, "Hips", (10 * crouch, 0, 0))
    turn(rig, "Chest", (-8 * up, 0, 0))
    turn(rig, "Head", (-10 - 10 * up, 0, 0))
    turn(rig, "Arm.L", (0, -75 - 35 * up, 0))
    carry(rig, -60 - 30 * up, 0, 20 * wave(phase, 0.2))
    for side in SIDES:
        leg(rig, side, -40 * crouch - 10 * up, 60 * crouch + 50 * up)
    trail(rig, phase, 20 + 20 * wave(phase, 0.25), 6)


def droop(rig: Rig, phase: float) -> None:
    idle(rig, phase)
    turn(rig, "Chest", (14 + 2 * wave(2 * phase), 0, 0))
    turn(rig, "Head", (22, 0, 10 * wave(phase)))
    carry(rig, 0, 12, -14)
    for side, sign in SIDES.items():
        turn(rig, f"Ear.{side}", (0, 55 * sign, 0))
        turn(rig, f"EarTip.{side}", (0, 35 * sign, 0))


def build(rig: Rig) -> None:
    bpy.context.scene.render.fps = FRAMES_PER_SECOND
    for name, move, frames, step in (("Idle", idle, 96, 4), ("Walk", walk, 20, 2), ("Run", run, 14, 1),
                                     ("Jump", jump, 16, 2), ("Fall", fall, 16, 2), ("Swing", swing, 13, 1),
                                     ("Cheer", cheer, 20, 1), ("Droop", droop, 96, 4)):
        record(rig, name, move, frames, step)
    for bone in rig.pose.bones:
        bone.matrix_basis = Matrix()
