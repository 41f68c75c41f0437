"""Build the assets of the game that `diorama new` writes, into tools/template/assets/.

From the repository root:

    PYTHONPATH=art/effects python3 art/starter/starter.py
"""

import struct
import wave
from collections.abc import Sequence
from math import cos, exp, pi, sin, tau
from pathlib import Path
from random import Random

from glb import Model, Vector, linear, turn

FOLDER = Path("tools/template/assets")
SHELL, TRIM, VISOR, EYE = 0xF4F1E8, 0xF0663A, 0x1E2A44, 0x7DF3FF
Profile = Sequence[tuple[float, float]]  # radii and heights, from the bottom up


def rings(middle: Vector, profile: Profile, sides: int, phase: float = 0) -> list[list[Vector]]:
    angles = [phase + tau * (i % sides) / sides for i in range(sides + 1)]
    return [[(middle[0] + radius * sin(angle), middle[1] + height, middle[2] + radius * cos(angle))
             for angle in angles] for radius, height in profile]


def add_blob(robot: Model, joint: int, colour: int, middle: Vector, size: Vector, sides: int = 6) -> None:
    steps = sides // 2 + 1
    profile = [(round(sin(pi * i / steps), 6), -cos(pi * i / steps)) for i in range(steps + 1)]
    robot.grid([[(tuple(round(m + s * p, 4) for m, s, p in zip(middle, size, point)), colour, joint)
                 for point in ring] for ring in rings((0, 0, 0), profile, sides)])


def make_robot() -> Model:
    """It is 1.3 metres tall, and faces +Z."""
    robot = Model("Robot")
    body = robot.joint("Body", -1, (0, 0, 0))
    add_blob(robot, body, TRIM, (0, 0.44, 0), (0.27, 0.25, 0.23), 10)
    add_blob(robot, body, SHELL, (0, 0.88, 0), (0.38, 0.3, 0.33), 12)
    add_blob(robot, body, VISOR, (0, 0.9, 0.17), (0.29, 0.17, 0.2), 10)
    add_blob(robot, body, VISOR, (0, 1.2, 0), (0.02, 0.1, 0.02), 4)
    add_blob(robot, body, TRIM, (0, 1.3, 0), (0.06, 0.06, 0.06))
    robot.animate(body, "translation", lambda t: (0, 0.06 * abs(sin(tau * t)), 0))

    def add_limb(name: str, pivot: Vector, middle: Vector, size: Vector, swing: float) -> None:
        joint = robot.joint(name, body, pivot)
        add_blob(robot, joint, SHELL, middle, size, 8)
        robot.animate(joint, "rotation", lambda t: turn((1, 0, 0), swing * sin(tau * t)))

    for name, side in (("Left", 1), ("Right", -1)):
        add_blob(robot, body, EYE, (0.11 * side, 0.93, 0.335), (0.045, 0.065, 0.03))
        add_limb(f"{name}Leg", (0.13 * side, 0.4, 0), (0.14 * side, 0.09, 0.03), (0.11, 0.09, 0.16),
                 0.7 * side)
        add_limb(f"{name}Arm", (0.3 * side, 0.58, 0), (0.34 * side, 0.42, 0), (0.08, 0.15, 0.08),
                 -0.9 * side)
    return robot


class Obj:
    """Flat-shaded solids of revolution."""

    def __init__(self, **colours: int) -> None:
        self.colours = colours
        self.points: dict[str, int] = {}
        self.faces: dict[str, list[str]] = {name: [] for name in colours}

    def lathe(self, material: str, middle: Vector, profile: Profile, sides: int, phase: float = 0) -> None:
        rows = [[self.points.setdefault(" ".join(f"{round(part, 2) + 0.0:g}" for part in point),
                                        len(self.points) + 1) for point in ring]
                for ring in rings(middle, profile, sides, phase)]
        for low, high in zip(rows, rows[1:]):
            for i in range(sides):
                corners = dict.fromkeys((low[i], low[i + 1], high[i + 1], high[i]))
                self.faces[material].append("f " + " ".join(map(str, corners)))

    def save(self, name: str) -> None:
        lines = [f"mtllib {name}.mtl", *(f"v {point}" for point in self.points), "s off"]
        for material, faces in self.faces.items():
            lines += [f"usemtl {material}", *faces]
        (FOLDER / f"{name}.obj").write_text("\n".join(lines) + "\n")
        (FOLDER / f"{name}.mtl").write_text("\n".join(
            f"newmtl {material}\nKd {' '.join(f'{part:.3f}' for part in linear(colour))}\n"
            for material, colour in self.colours.items()))


def make_meadow() -> Obj:
    """Its top is at Y = 0, and clear within 5 metres of the middle."""
    meadow = Obj(Grass=0x74B94A, Earth=0x9A6B45, Stone=0x9AA0AD, Bark=0x6B4630, Pine=0x2F7D52,
                 Flower=0xFFF4D6)
    chance = Random(3)
    meadow.lathe("Grass", (0, 0, 0), [(6.7, -0.45), (7, -0.2), (6.8, 0), (0, 0)], 16)
    meadow.lathe("Earth", (0, 0, 0), [(0, -5), (4.6, -2.6), (6.3, -1.2), (6.7, -0.45)], 16)
    for angle, size in ((1.55, 0.8), (2, 1.1), (2.35, 0.85), (3, 1), (3.75, 1.2), (4.1, 0.8), (4.6, 1)):
        x, z = 6.05 * sin(angle), 6.05 * cos(angle)
        meadow.lathe("Bark", (x, 0, z), [(0.17, 0), (0.13, 0.7)], 5)
        for tier in range(3):
            radius = size * (0.9 - 0.2 * tier)
            meadow.lathe("Pine", (x, size * (0.5 + 0.55 * tier), z),
                         [(0, 0), (radius, 0), (0, size)], 6, tier)
    for angle, size in ((0.7, 0.5), (0.83, 0.28), (2.7, 0.45), (3.35, 0.55), (5.3, 0.5), (5.9, 0.3)):
        meadow.lathe("Stone", (6 * sin(angle), 0, 6 * cos(angle)),
                     [(size, 0), (0.75 * size, 0.7 * size), (0, size)], 5, angle)
    for _ in range(40):
        angle, radius = chance.uniform(0, tau), 6.4 * chance.random() ** 0.5
        meadow.lathe("Flower", (radius * sin(angle), 0, radius * cos(angle)),
                     [(0.08, 0), (0, 0.07)], 4, angle)
    return meadow


def make_gem() -> Obj:
    gem = Obj(Gem=0xFFC22E)
    gem.lathe("Gem", (0, 0, 0), [(0, 0.2), (0.32, 0.62), (0.19, 0.8), (0, 0.8)], 6)
    return gem


def save_chime() -> None:
    rate = 22050
    times = [i / rate for i in range(rate * 3 // 10)]
    levels = [sum(sin(tau * pitch * (t - start)) * exp(-22 * (t - start))
                  for pitch, start in ((988, 0), (1319, 0.07)) if t >= start) for t in times]
    with wave.open(str(FOLDER / "chime.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", round(11000 * level)) for level in levels))


if __name__ == "__main__":
    make_robot().save(FOLDER / "robot.glb", "Walk", 0.5)
    make_meadow().save("meadow")
    make_gem().save("gem")
    save_chime()
