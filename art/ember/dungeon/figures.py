"""All that moves in the dungeon, and the HUD's icons, as one atlas with a normal map."""

import json
import math
from pathlib import Path

import props
from pixels import CLEAR, Colour, noise, save
from relief import Relief, Texel, inflated, save_sheet, shade

CELL, COLUMNS = 32, 10
INKS = props.INKS | {
    "o": Texel(0xFF9038FF), "O": Texel(0xD05C28FF, -0.3), "e": Texel(0xFFF0D8FF),
    "t": Texel(0x2CB4A8FF), "T": Texel(0x1C7480FF, -0.3), "y": Texel(0xFFE890FF, 0.3, 1),
    "Y": Texel(0xFFFFF0FF), "R": Texel(0x982440FF, -0.2, 0.5), "b": Texel(0xE4E0D4FF),
    "u": Texel(0xC87850FF, 0, 0.4), "U": Texel(0x8C4C3CFF, -0.2, 0.4), "h": Texel(0x403850FF),
}


def drawn(rows: str, radius: float = 3) -> Relief:
    assert len({len(row) for row in rows.split()}) == 1, rows
    return inflated(rows, INKS, CELL, CELL, radius)


def moved(relief: Relief, right: int, up: int) -> Relief:
    return lambda x, y: relief(x - right, y + up)


def over(*layers: Relief) -> Relief:
    return lambda x, y: next((layer(x, y) for layer in layers if layer(x, y).colour), Texel())


def leaning(relief: Relief, slope: float) -> Relief:
    return lambda x, y: relief(x - round(slope * (CELL - 3 - y)), y)


def whitened(relief: Relief) -> Relief:
    return lambda x, y: Texel(0xFFFFFFFF) if relief(x, y).colour & 0xFF == 0xFF else Texel()


FOX = drawn("""
..k.......k...
.khk.....khk..
.koek...keok..
.koeok.koeok..
.koookkkoook..
.koooooooook..
kooooooooook..
koooookoookok.
kOoeeokoookekk
.kOeeeeeeeeehk
..kkeeeeeekkk.
..ktttgtttk...
.kTttteettk...
.kTtttteetok..
kTTttttettkk..
kTTTtttttTk...
.kkkkkkkkk....
""", 4)
TAIL = drawn("""
.kk.....
keek....
keeek...
keeok...
koook...
kOoookk.
.kOOoook
..kkOOOk
....kkk.
""")
LEGS = [drawn(rows, 1) for rows in ("..kOk.kOk... ..kOOkkOOk.. ._________..",
                                    ".kOk...kOk.. kOOk....kOk. .kk______k..",
                                    "...kOkOk.... ...kOOOOk... ._________..")]
SHINS = [drawn(rows, 1) for rows in ("..kbk.kbk... ..kbk.kbk... ..kbbkkbbk.. ._________..",
                                     "..kbk.kbk... .kbk...kbk.. kbbk....kbk. .kk______k..",
                                     "...kbkbk.... ...kbkbk.... ...kbbbbk... ._________..")]


def fox(legs: int, bob: int, wag: int) -> Relief:
    return over(moved(FOX, 1, 2 + bob), LEGS[legs], moved(TAIL, -8, 3 + wag))


SKELETON = drawn("""
...kkkkkk...
..kiiiiiik..
.kiimmiiiik.
.kiiiiiiiik.
.kibbbbbbbk.
.kibkkbkkbk.
.kibkrbkrbk.
..kbbbkbbk..
...kbBbBk...
..kppkkppk..
.kbpbbbbpbk.
.kbpkBkkpbk.
.kbpbbbbpk..
..kpppppk...
..kpkppkpk..
""")
SWORD_UP = drawn(".k. " + "kYk " * 8 + "ggg .W. .b.", 1)
SWORD_OUT = drawn(".g.kkkkkkk. bgYYYYYYYYk .g.kkkkkkk.", 1)


def skeleton(legs: int, bob: int) -> Relief:
    return over(moved(SWORD_UP, 7, 6 + bob), moved(SKELETON, 0, 3 + bob), SHINS[legs])


def risen(share: float) -> Relief:
    """Part of the way out of its heap of bones."""
    return over(HEAP, moved(skeleton(0, 0), 0, -round(18 * (1 - share))))


HEAP = drawn("""
....kkkkk.....
...kbbbbbk....
...kbkbkbk..b.
.b.kbbbbbk.bB.
..bBkbBbkbB...
bBppbbkBppbbB.
""", 2)

LANTERN = drawn("""
..kk..
.kGGk.
kGggGk
kyYYyk
kyYYyk
koyyok
kGggGk
.kkkk.
""", 2)

KEY = drawn("""
.kkkk.........
kyyggk........
kykkgkkkkkkkk.
kgkkgyygggggGk
kggGGkkkkGkGk.
.kkkk...kGkGk.
.........k.k..
""", 2)

HEART = """
.kkk.kkk.
kYrrkrrrk
krrrrrrRk
krrrrrrRk
.krrrrRk.
..krrRk..
...kRk...
....k....
"""

BIRD = drawn("""
.kk.....kkk...
kyok...koook..
kyook..kokogk.
.kyookkkoookk.
..kroooooyyk..
kkkrrooooyk...
krrrrroyyk....
.kkkkkkkk.....
""")

POT = drawn("""
..kkkkkkkk..
.kuUhhhhUuk.
..kuuuuuuk..
..kUUUUUUk..
.kuuuuuuuUk.
kuuuuuuuuuUk
kutuutuutuUk
ktuttuttutUk
kuuuuuuuuuUk
.kuuuuuuUUk.
..kUUUUUUk..
._kkkkkkkk_.
""", 5)
SHARDS = drawn("..u.......U. .uU..uu..... ....kUUuk.uU uU.._kkk_...", 1)
ALERT = drawn("kkkk " + "kyyk " * 4 + "kkkk kyyk kkkk", 1)

COINS = [drawn(rows, 2) for rows in (
    "..kkkk.. .kyyggk. kygggGGk kygyGgGk kggyGgGk kggggGGk .kGGGGk. ..kkkk..",
    "..kk.. .kygk. kyggGk kyyGGk kgyGGk kgggGk .kGGk. ..kk..",
    ".kk. " + "kygk " * 6 + ".kk.")]


def spikes(length: int) -> Relief:
    """One tile of floor, with four holes."""
    def relief(x: int, y: int) -> Texel:
        x, y = x - 8, y - 16
        if not 0 <= x < 16:
            return Texel()
        side = abs(x % 8 - 3.5)
        for hole in (12, 4):
            if 0 <= hole - y < length and side < 0.6 + (length - hole + y) / 6:
                return Texel(0xF4F8FFFF if x % 8 < 4 else 0x8898B8FF, 3 - side, 1)
        if y < 0:
            return Texel()
        if side < 2 and y % 8 in (4, 5):
            return Texel(0x14101CFF, -1)
        is_rim = x in (0, 15) or y in (0, 15)
        return Texel(0x383448FF, 0) if is_rim else Texel(0x7C5860FF, 1, 0.6)

    return relief


def gate(raised: int) -> Relief:
    """A portcullis with a lock, in a stone arch."""
    def relief(x: int, y: int) -> Texel:
        side = abs(x - 15.5)
        away = math.hypot(side, max(11 - y, 0) * 1.5)
        if away > 13.5:
            is_joint = away < 14.3 or (y % 6 == 5 if y > 10 else x % 5 == 3)
            return Texel(0x383044FF if is_joint else shade(0xB0A4A8FF, 1 - 0.2 * noise(x // 5, y // 6)),
                         3 - is_joint - 0.5 * y)
        y += raised
        if side < 4 and 15 <= y < 24:
            is_hole = side < 1 and 17 <= y < 22 or side < 2 and y in (18, 19)
            is_edge = side > 3 or y in (15, 23)
            return Texel(INKS["k" if is_hole else "G" if is_edge else "g"].colour, 2 - is_hole - 0.5 * y, 1)
        if y < 32 and (x % 5 in (0, 1) or y in (9, 10, 25, 26)):
            return Texel(0x585C78FF if x % 5 == 0 or y in (9, 25) else 0x30304CFF, 1 - 0.5 * y, 1)
        return Texel()

    return relief


def whirl(x: int, y: int) -> Colour:
    """The lantern's trail, 56 pixels across. Its head is on the right, and it turns clockwise."""
    behind = -math.atan2(y - 27.5, x - 27.5) % math.tau / 4.6
    depth = (26 - math.hypot(x - 27.5, y - 27.5)) / (10 * max(1 - behind, 0.001))
    if not 0 < depth < 1:
        return CLEAR
    return (0xFFF8D0FF, 0xFFC050F0, 0xF87828C0, 0xD8402070)[int(4 * depth)]


# Each clip's milliseconds a frame, and its frames. The first frame has the clip's name.
CLIPS: dict[str, tuple[int, list[Relief]]] = {
    "fox stand": (400, [fox(0, 0, 0), fox(0, 0, 1)]),
    "fox walk": (90, [fox(1, 1, 1), fox(0, 0, 2), fox(2, 1, 1), fox(0, 0, 0)]),
    "fox dash": (100, [leaning(fox(1, 0, 1), 0.35)]),
    "fox hurt": (100, [whitened(leaning(fox(1, 0, 2), -0.2))]),
    "fox down": (100, [lambda x, y: fox(2, 0, 0)(CELL + 6 - y, x + 6)]),
    "skeleton stand": (500, [skeleton(0, 0), skeleton(0, 1)]),
    "skeleton walk": (130, [skeleton(1, 1), skeleton(0, 0), skeleton(2, 1), skeleton(0, 0)]),
    "skeleton aim": (100, [over(moved(ALERT, 0, 22), leaning(skeleton(1, 0), -0.25))]),
    "skeleton lunge": (100, [over(moved(SWORD_OUT, 11, 7), leaning(over(moved(SKELETON, 0, 3), SHINS[1]),
                                                                   0.25))]),
    "skeleton hurt": (100, [whitened(leaning(skeleton(1, 0), -0.3))]),
    "skeleton rise": (200, [risen(share) for share in (0.3, 0.5, 0.7, 0.9)]),
    "bones": (100, [HEAP]),
    "lantern": (100, [LANTERN]),
    "key": (100, [KEY]),
    "heart": (100, [drawn(HEART)]),
    "heart lost": (100, [drawn(HEART.translate(str.maketrans("YrR", "hhh")))]),
    "bird": (100, [BIRD]),
    "coin": (130, [COINS[0], COINS[1], COINS[2], COINS[1]]),
    "pot": (100, [POT]),
    "shards": (100, [SHARDS]),
    "spikes down": (100, [spikes(0)]),
    "spikes ready": (100, [spikes(2)]),
    "spikes up": (100, [spikes(9)]),
    "gate": (100, [gate(0)]),
    "gate open": (70, [gate(raised) for raised in (2, 5, 9, 14, 20, 27)]),
}


def write_atlas(folder: Path) -> None:
    cells: list[Relief] = []
    frames, animations = [], []
    for clip, (milliseconds, reliefs) in CLIPS.items():
        names = [f"{clip} {i}" if i else clip for i in range(len(reliefs))]
        animations.append(f'  "{clip}": {json.dumps(names)}')
        for name, relief in zip(names, reliefs):
            box = {"x": len(cells) % COLUMNS * CELL, "y": len(cells) // COLUMNS * CELL, "w": CELL, "h": CELL}
            frame = {"frame": box, "pivot": {"x": 0.5, "y": 1}, "duration": milliseconds}
            frames.append(f'  "{name}": {json.dumps(frame)}')
            cells.append(relief)
    save_sheet(folder / "figures.png", cells, COLUMNS, CELL, CELL)
    save(folder / "whirl.png", 56, 56, whirl)
    save(folder / "effects/chip.png", 2, 2, lambda x, y: 0xFFFFFFFF)
    meta = json.dumps({"image": "figures.png", "normalMap": "figures_normals.png"})
    (folder / "figures.json").write_text("\n".join([
        f'{{"meta": {meta},', ' "frames": {', ",\n".join(frames), " },",
        ' "animations": {', ",\n".join(animations), " }}", ""]))
