"""The game's pixel font, as a TrueType file. It is crisp at sizes of 10, 20 and so on."""

import re
import struct
from pathlib import Path

UNIT, EM, ASCENT, DESCENT = 100, 10, 9, 3  # font units to a pixel, and then pixels

# Rows from the top of a capital down. The eighth and ninth hang below the line.
GLYPHS = {
    "A": ".###. #...# #...# ##### #...# #...# #...#", "B": "####. #...# #...# ####. #...# #...# ####.",
    "C": ".###. #...# #.... #.... #.... #...# .###.", "D": "####. #...# #...# #...# #...# #...# ####.",
    "E": "##### #.... #.... ####. #.... #.... #####", "F": "##### #.... #.... ####. #.... #.... #....",
    "G": ".###. #...# #.... #.### #...# #...# .###.", "H": "#...# #...# #...# ##### #...# #...# #...#",
    "I": "### .#. .#. .#. .#. .#. ###", "J": "..### ....# ....# ....# ....# #...# .###.",
    "K": "#...# #..#. #.#.. ##... #.#.. #..#. #...#", "L": "#.... #.... #.... #.... #.... #.... #####",
    "M": "#...# ##.## #.#.# #.#.# #...# #...# #...#", "N": "#...# ##..# #.#.# #..## #...# #...# #...#",
    "O": ".###. #...# #...# #...# #...# #...# .###.", "P": "####. #...# #...# ####. #.... #.... #....",
    "Q": ".###. #...# #...# #...# #.#.# #..#. .##.#", "R": "####. #...# #...# ####. #..#. #...# #...#",
    "S": ".###. #...# #.... .###. ....# #...# .###.", "T": "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    "U": "#...# #...# #...# #...# #...# #...# .###.", "V": "#...# #...# #...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #...# #.#.# #.#.# ##.## #...#", "X": "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..", "Z": "##### ....# ...#. ..#.. .#... #.... #####",
    "a": ". . .##. ...# .### #..# .###", "b": "# # ###. #..# #..# #..# ###.",
    "c": ". . .### # # # .###", "d": "...# ...# .### #..# #..# #..# .###",
    "e": ". . .##. #..# #### # .###", "f": ".## # ### # # # #",
    "g": ". . .### #..# #..# #..# .### ...# .##", "h": "# # ###. #..# #..# #..# #..#",
    "i": "# . # # # # #", "j": ".# . .# .# .# .# .# .# #", "k": "# # #..# #.#. ## #.#. #..#",
    "l": "# # # # # # .#", "m": ". . ####. #.#.# #.#.# #.#.# #.#.#", "n": ". . ###. #..# #..# #..# #..#",
    "o": ". . .##. #..# #..# #..# .##.", "p": ". . ###. #..# #..# #..# ###. # #",
    "q": ". . .### #..# #..# #..# .### ...# ...#", "r": ". . #.## ## # # #",
    "s": ". . .### # .## ...# ###", "t": ". .# ### .# .# .# ..#", "u": ". . #..# #..# #..# #..# .###",
    "v": ". . #...# #...# .#.#. .#.#. ..#", "w": ". . #...# #.#.# #.#.# #.#.# .#.#",
    "x": ". . #...# .#.# ..# .#.# #...#", "y": ". . #..# #..# #..# #..# .### ...# .##",
    "z": ". . #### ...# .## # ####",
    "0": ".###. #...# #...# #...# #...# #...# .###.", "1": "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    "2": ".###. #...# ....# ..##. .#... #.... #####", "3": ".###. #...# ....# ..##. ....# #...# .###.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.", "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.", "7": "##### ....# ...#. ...#. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.", "9": ".###. #...# #...# .#### ....# ....# .###.",
    " ": "..", ".": ". . . . . . #", ",": ". . . . . . .# #", ":": ". . # . . . #", "!": "# # # # # . #",
    "?": ".### #...# ....# ..## ..# . ..#", "'": "# #", "-": ". . . ####", "+": ". ..# ..# ##### ..# ..#",
    "/": "..# ..# .# .# .# # #", "(": ".# # # # # # .#", ")": "# .# .# .# .# .# #",
    ";": ". . .# . . . .# #",
}


def outline(rows: list[str], width: int) -> bytes:
    """A rectangle for each run of pixels."""
    points = [(x * UNIT, y * UNIT) for row, line in enumerate(rows) for run in re.finditer("#+", line)
              for x, y in ((run.start(), 6 - row), (run.start(), 7 - row),
                           (run.end(), 7 - row), (run.end(), 6 - row))]
    if not points:
        return b""
    moves = [(x - last_x, y - last_y) for (x, y), (last_x, last_y) in zip(points, [(0, 0), *points])]
    count = len(points)
    data = struct.pack(f">5h{count // 4}HH", count // 4, 0, -2 * UNIT, width * UNIT, 7 * UNIT,
                       *range(3, count, 4), 0)
    data += b"\1" * count + struct.pack(f">{2 * count}h", *(x for x, _ in moves), *(y for _, y in moves))
    return data + b"\0" * (-len(data) % 4)


def checksum(data: bytes) -> int:
    return sum(int.from_bytes(data[i:i + 4].ljust(4, b"\0"), "big") for i in range(0, len(data), 4)) % 2 ** 32


def write_font(path: Path) -> None:
    letters = sorted(GLYPHS)
    drawings = [GLYPHS[letter].split() for letter in ["?", *letters]]  # the first stands for any other
    widths = [max(map(len, rows)) for rows in drawings]
    outlines = [outline(rows, width) for rows, width in zip(drawings, widths)]
    count = len(outlines)
    tables = {
        b"cmap": struct.pack(">HHHHIHHIII", 0, 1, 3, 10, 12, 12, 0, 16 + 12 * len(letters), 0, len(letters))
        + b"".join(struct.pack(">III", ord(letter), ord(letter), i + 1) for i, letter in enumerate(letters)),
        b"glyf": b"".join(outlines),
        b"head": struct.pack(">IIIIHHqq4hHHhhh", 0x10000, 0x10000, 0, 0x5F0F3CF5, 3, EM * UNIT, 0, 0,
                             0, -2 * UNIT, 5 * UNIT, 7 * UNIT, 0, EM, 2, 1, 0),
        b"hhea": struct.pack(">I3hH11hH", 0x10000, ASCENT * UNIT, -DESCENT * UNIT, 0, 6 * UNIT,
                             0, 0, 5 * UNIT, 1, *[0] * 7, count),
        b"hmtx": b"".join(struct.pack(">Hh", (width + 1) * UNIT, 0) for width in widths),
        b"loca": b"".join(struct.pack(">I", sum(map(len, outlines[:i]))) for i in range(count + 1)),
        b"maxp": struct.pack(">I14H", 0x10000, count, 128, 32, 0, 0, 1, *[0] * 8),
        b"name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, 10, 0) + "Ember".encode("utf-16-be"),
    }
    directory, body = struct.pack(">I4H", 0x10000, len(tables), 128, 3, 0), b""
    for tag, data in tables.items():
        directory += tag + struct.pack(">III", checksum(data), 12 + 16 * len(tables) + len(body), len(data))
        body += data + b"\0" * (-len(data) % 4)
    path.write_bytes(directory + body)
