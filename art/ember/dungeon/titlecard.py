"""The title screen's backdrop, and the game's name in relief."""

import math
from pathlib import Path

import pixels
from pixels import CLEAR, Colour, noise
from relief import Texel, inflated, save_sheet

WIDTH, HEIGHT = 320, 180
SKY = (0x161230FF, 0x221840FF, 0x382050FF, 0x582858FF, 0x843458FF, 0xB44850FF, 0xE07048FF, 0xF8A858FF,
       0xFFD888FF)
DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
HORIZON, SUN_X = 138, 252

LETTERS = {
    "E": "########## ########## .###....## .###.....# .###..#... .######... .######... .###..#... "
         ".###.....# .###....## ########## ##########",
    "M": "####......#### .####....####. .#####..#####. .############. .###.####.###. .###.####.###. "
         ".###..##..###. .###......###. .###......###. .###......###. #####....##### #####....#####",
    "B": "#########.. ##########. .###...###. .###...###. .###..####. .########.. .#########. .###...#### "
         ".###....### .###...#### ##########. #########..",
    "R": "#########... ##########.. .###...####. .###....###. .###...####. .#########.. .########... "
         ".###..###... .###..####.. .###...###.. #####..##### #####...####",
}


def ramp(colours: tuple[Colour, ...], level: float, x: int, y: int) -> Colour:
    """From the first at 0 to the last at 1, dithered where one meets the next."""
    index = level * (len(colours) - 1) + 0.5 + (DITHER[y % 4][x % 4] / 16 - 0.5) * 0.5
    return colours[max(0, min(int(index), len(colours) - 1))]


def rough(x: float, seed: int) -> float:
    """Smooth noise."""
    left, share = math.floor(x), x % 1
    return noise(left, 0, seed) * (1 - share) + noise(left + 1, 0, seed) * share


def sky(x: int, y: int) -> Colour:
    from_sun = math.hypot(x - SUN_X, y - HORIZON + 8)
    if from_sun < 17:
        return 0xFFF0C0FF
    if y < 80 and noise(x, y, 1) > 0.996 and noise(y, x, 2) > y / 80:
        return 0xD8C8F0FF
    level = 0.7 * (y / HORIZON) ** 1.5 + 0.42 * math.exp(-math.hypot((x - SUN_X) / 2, y - HORIZON) / 42)
    is_cloud = y > 70 and rough(x / 46 + 9 * (y // 7), 3) + 0.1 * rough(x / 6, y // 7) > 0.6 + y % 7 / 7
    return ramp(SKY, level + 0.12 * is_cloud, x, y)


def sea(x: int, y: int) -> Colour:
    depth = y - HORIZON
    ripple = rough(x / (5 + depth / 3) + 17 * y, 4)
    if abs(x - SUN_X) < (12 + depth * 0.6) * ripple ** 1.5 * 1.6 and y % 2 == 0:
        return SKY[8 if depth < 14 else 7 if depth < 28 else 6]
    glow = 0.3 * math.exp(-abs(x - SUN_X) / 70)
    return ramp(SKY, 0.3 + glow - depth / 150 + 0.1 * (ripple > 0.8), x, y)


def island(x: int, y: int) -> Colour:
    """Far off, with its beacon and its firs."""
    ground = HORIZON + 1 - 17 * math.exp(-((x - 290) / 17) ** 2) - 7 * math.exp(-((x - 266) / 9) ** 2)
    is_tower = abs(x - 290) < (3 if y in (108, 109) else 2) and y > 107
    is_fir = any(abs(x - at) <= (y - top) // 3
                 for at, top in ((279, 118), (299, 117), (304, 122), (267, 125)))
    return 0x40204CFF if y <= HORIZON and 250 < x and (y > ground or is_tower or is_fir) else CLEAR


def cliff(x: int, y: int) -> Colour:
    """The fox stands on it, beside a ruined arch."""
    top = 146 + 2 * (rough(x / 9, 5) - 0.5) * (abs(x - 68) > 12) + max(x - 84, 0) ** 1.6 / 9
    edge = 104 - (y - 150) / 4 + 7 * rough(y / 5, 6)
    if y >= top and x < edge:
        return 0x8C4448FF if y < top + 1 else 0x2C1C38FF if y < top + 3 + 4 * rough(x / 2, 7) else 0x140F24FF
    if top - 4 * noise(x, 0, 8) ** 4 < y and x < 96:
        return 0x2C1C38FF
    arch = math.hypot(x - 14, max(112 - y, 0))
    if 15 < arch < 26 and y < top and y > 82 + 12 * rough(x // 5, 9) * (x > 16):
        is_joint = y % 6 == 0 or (x + y // 6 * 4) % 9 == 0
        return 0x140F24FF if is_joint else 0x703848FF if arch > 24.5 and x > 20 else 0x241834FF
    return CLEAR


def backdrop(x: int, y: int) -> Colour:
    return cliff(x, y) or island(x, y) or (sky(x, y) if y <= HORIZON else sea(x, y))


def write_name(path: Path) -> None:
    rows = [".".join(LETTERS[letter].split()[y] for letter in "EMBER") for y in range(12)]
    width, height = 5 * len(rows[0]) // 2 + 4, 34

    def is_inside(x: int, y: int) -> bool:
        column, row = (x - 2) * 2 // 5, (y - 1) * 2 // 5
        return 0 <= row < len(rows) and 0 <= column < len(rows[0]) and rows[row][column] == "#"

    def ink(x: int, y: int) -> str:
        if is_inside(x, y):
            return "abcd"[max(min((y + x % 2) // 8, 3), 0)]
        return "k" if any(is_inside(x + i, y + j) for i in (-1, 0, 1) for j in (-2, -1, 0, 1)) else "."

    inks = {"a": Texel(0xFFE490FF, 1, 1), "b": Texel(0xFFC050FF, 1, 1), "c": Texel(0xF89038FF, 1, 1),
            "d": Texel(0xE05C30FF, 1, 1), "k": Texel(0x401830FF)}
    drawing = " ".join("".join(ink(x, y) for x in range(width)) for y in range(height))
    save_sheet(path, [inflated(drawing, inks, width, height, 4)], 1, width, height)


def write_title(folder: Path) -> None:
    pixels.save(folder / "dusk.png", WIDTH, HEIGHT, backdrop)
    write_name(folder / "name.png")
