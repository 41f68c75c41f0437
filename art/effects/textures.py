"""Paint the textures of the ready-made effects into examples/effects/.

From the repository root:

    PYTHONPATH=art python3 art/effects/textures.py
"""

from collections.abc import Callable
from functools import cache
from math import atan2, cos, exp, floor, hypot, pi, sin
from pathlib import Path

from pixels import noise, save

FOLDER = Path(__file__).parents[2] / "examples" / "effects"

# Brightness and alpha, at a point from -1 to 1 with Y up, in a frame of the sheet.
Shade = Callable[[float, float, int], tuple[float, float]]

lattice = cache(noise)


def smooth(low: float, high: float, x: float) -> float:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def clouds(x: float, y: float, seed: int, period: int = 1024) -> float:
    """From about -1 to 1, in three octaves. It repeats along X after `period`."""
    total = 0.0
    for octave in range(3):
        scale = 2 ** octave
        left, top = floor(x * scale), floor(y * scale)
        across, down = smooth(0, 1, x * scale - left), smooth(0, 1, y * scale - top)
        rows = [lattice(left % (period * scale), row, seed + octave) * (1 - across)
                + lattice((left + 1) % (period * scale), row, seed + octave) * across
                for row in (top, top + 1)]
        total += (rows[0] * (1 - down) + rows[1] * down - 0.5) * 1.6 / scale
    return total


def flame(x: float, y: float, frame: int) -> tuple[float, float]:
    """A tongue that rises, narrows and tears apart over 16 frames."""
    time, height = frame / 15, (y + 1) / 2
    rise = y * 1.5 - time * 2.2
    x += clouds(x * 1.4 + 9, rise + 20, 1) * (0.08 + 0.42 * height)
    width = 0.62 * sin(pi * min(max(height * 1.04 - 0.02, 0), 1) ** 0.62) ** 1.3
    heat = (1 - abs(x) / max(width, 1e-3)) * width / 0.62
    heat += clouds(x * 3.4 + 30, rise * 1.5 + 40, 5) * (0.04 + 0.6 * height) - 0.42 * time ** 1.5
    body = smooth(0, 0.9 - 0.75 * height ** 0.5, heat) * 0.6 + smooth(0.1, 0.9, heat) * 0.4
    return 1, body * smooth(0, 0.3, height) * smooth(1, 0.9, height) * smooth(0, 0.15, width)


def smoke(x: float, y: float, frame: int) -> tuple[float, float]:
    billow = clouds(x * 1.4 + 9, y * 1.4 + 9, 11 + frame * 3)
    lit = billow - clouds(x * 1.4 + 8.9, y * 1.4 + 9.16, 11 + frame * 3)
    away = hypot(x, y)
    return 0.85 + 0.22 * lit, smooth(0.95, 0.05, away - 0.3 * billow) * smooth(1, 0.8, away)


def ripple(x: float, y: float, _: int) -> tuple[float, float]:
    away = hypot(x, y)
    return 1, exp(-((away - 0.88) / 0.05) ** 2) + 0.4 * exp(-((away - 0.6) / 0.05) ** 2)


def flare(x: float, y: float, _: int) -> tuple[float, float]:
    away, angle = hypot(x, y), atan2(y, x)
    rays = abs(cos(2 * angle)) ** (8 + 220 * away) + 0.4 * abs(sin(2 * angle)) ** (8 + 400 * away)
    glow = exp(-(away / 0.13) ** 2) + 0.55 * exp(-away * 5.5) + 0.8 * rays * exp(-away * 2.6)
    return 1, glow * smooth(1, 0.6, away)


def plasma(x: float, y: float, _: int) -> tuple[float, float]:
    """Strands along X, which repeat."""
    glow = 0.25 * exp(-(y / 0.45) ** 2)
    for strand in range(4):
        middle = 0.62 * clouds((x + 1) * 2, strand * 7.5, 31, period=4)
        strength = smooth(-0.7, 0.5, clouds((x + 1) * 1.5, strand * 5.5, 41, period=3))
        glow += strength * (0.6 * exp(-((y - middle) / 0.045) ** 2) + 0.18 * exp(-abs(y - middle) * 6))
    return 1, glow * smooth(1, 0.6, abs(y))


def paint(name: str, shade: Shade, width: int, height: int, grid: int = 1) -> None:
    def texel(column: int, row: int) -> int:
        x, y = (column % width + 0.5) / width * 2 - 1, 1 - (row % height + 0.5) / height * 2
        grey, alpha = (round(255 * min(max(value, 0), 1))
                       for value in shade(x, y, row // height * grid + column // width))
        return grey * 0x01010100 + alpha

    save(FOLDER / f"{name}.png", width * grid, height * grid, texel)


if __name__ == "__main__":
    paint("flame", flame, 64, 96, grid=4)
    paint("smoke", smoke, 64, 64, grid=2)
    paint("ripple", ripple, 96, 96)
    paint("flare", flare, 128, 128)
    paint("plasma", plasma, 256, 64)
