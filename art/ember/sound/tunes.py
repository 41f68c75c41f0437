"""The music: one theme, slow for the title and quick for the island, and a minor one for the dungeon."""

from pathlib import Path

from synth import Instrument, Sound, bass, bell, flute, harp, hiss, looped, mix, save, strings, together, tone

STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}

# A word is an eighth note: '-' holds the last one, and '.' rests. There is a chord for each bar of eight.
THEME = """
D5 -  A4 D5 F#5 -  E5  D5    E5  - -  C#5 A4 -  -  .     B4 -  D5  F#5 B5 - A5  F#5   G5 - - F#5 D5 - - .
F#5 - A5 -  D6  -  C#6 A5    C#6 - -  A5  E5 -  F#5 G5   B5 -  A5  G5  D5 - G5  F#5   E5 - - -   -  - . .
"""
THEME_CHORDS = "D A Bm G D A G A"
ANSWER = """
B5 -  -  G5 D5 -  G5 B5      A5 -  -  E5 C#5 - E5 A5     A5 - F#5 - C#6 - A5 -        B5 - - F#5 D5 - - .
G5 -  B5 -  D6 -  C#6 B5     A5 -  F#5 - D5  - F#5 A5    G5 - F#5 - E5  - C#5 E5      D5 - - -   -  - . .
"""
ANSWER_CHORDS = "G A F#m Bm G D A D"
CREEPING = """
D5 - - - A4 - D5 E5    F5 - - E5 D5 - - -    D5 - - - F5 - A#5 -    A5 - - - E5 - C#5 -
D5 - - - A4 - D5 F5    A5 - - G5 F5 - - -    G5 - - - A#5 - A5 G5   E5 - - - C#5 - A4 -
"""
CREEPING_CHORDS = "Dm Dm A# A Dm F Gm A"

KICK, SHAKER, SNARE = tone(130, 45, 0.18, {1: 1}, 14), hiss(4000, 4000, 0.06, 55), hiss(1800, 1200, 0.14, 26)


def step_of(name: str) -> int:
    return STEPS[name[0]] + ("#" in name)


class Piece:
    def __init__(self, beats_a_minute: int) -> None:
        self.eighth = 30 / beats_a_minute
        self.left: Sound = []
        self.right: Sound = []

    def add(self, sound: Sound, eighth: float, level: float, pan: float = 0) -> None:
        mix(self.left, sound, eighth * self.eighth, level * (1 - pan))
        mix(self.right, sound, eighth * self.eighth, level * (1 + pan))

    def melody(self, instrument: Instrument, score: str, bar: int, level: float, shift: int = 0) -> None:
        words = score.split()
        assert len(words) % 8 == 0, "a bar is short"
        for i, word in enumerate(words):
            if word not in "-.":
                length = next(n for n, later in enumerate([*words[i + 1:], "."], 1) if later != "-")
                note = 12 * int(word[-1]) + 12 + step_of(word) + shift
                self.add(instrument(note, length * self.eighth), 8 * bar + i, level, 0.1)

    def accompany(self, instrument: Instrument, chords: str, pattern: str, lowest: int, length: int,
                  level: float, pan: float = 0) -> None:
        """The pattern's digits count up the chord's notes, for each eighth of a bar."""
        for bar, chord in enumerate(chords.split()):
            root = lowest + (step_of(chord) - lowest) % 12
            for i, word in enumerate(pattern.split()):
                for digit in map(int, word.strip(".")):
                    note = root + 12 * (digit // 3) + (0, 3 if "m" in chord else 4, 7)[digit % 3]
                    self.add(instrument(note, length * self.eighth), 8 * bar + i, level, pan)

    def drum(self, sound: Sound, pattern: str, bars: range, level: float) -> None:
        for eighth in (8 * bar + i for bar in bars for i, mark in enumerate(pattern) if mark == "x"):
            self.add(sound, eighth, level)

    def save(self, path: Path, bars: int, echo: float) -> None:
        def echoed(own: Sound, other: Sound, room: float) -> Sound:
            return looped(together((0, 1, own), (room, 0.15, other), (3 * self.eighth, echo, other),
                                   (6 * self.eighth, echo * echo, own)), 8 * bars * self.eighth)

        save(path, 0.7, echoed(self.left, self.right, 0.043), echoed(self.right, self.left, 0.061))


def write_music(folder: Path) -> None:
    title = Piece(80)
    title.melody(bell, THEME, 0, 0.6)
    title.accompany(harp, THEME_CHORDS, "0 2 3 4 5 4 3 2", 45, 1, 0.3, -0.4)
    title.accompany(strings, THEME_CHORDS, "012", 55, 8, 0.14, 0.3)
    title.save(folder / "title.ogg", 8, 0.3)

    dungeon, chords = Piece(100), f"{CREEPING_CHORDS} {CREEPING_CHORDS}"
    dungeon.melody(bell, CREEPING, 0, 0.4)
    dungeon.melody(flute, CREEPING, 8, 0.35, -12)
    dungeon.accompany(bass, chords, "0 . . 0 . . 2 .", 36, 2, 0.6)
    dungeon.accompany(harp, chords, ". 2 3 2 4 2 3 2", 48, 1, 0.22, -0.5)
    dungeon.accompany(strings, chords, "02", 48, 8, 0.15, 0.4)
    dungeon.drum(KICK, "x..x....", range(16), 0.5)
    dungeon.drum(SHAKER, "..x...xx", range(8, 16), 0.08)
    dungeon.save(folder / "dungeon.ogg", 16, 0.33)

    island, chords = Piece(132), f"{THEME_CHORDS} {ANSWER_CHORDS}"
    island.melody(flute, THEME + ANSWER, 0, 0.42)
    island.melody(bell, ANSWER, 8, 0.18)
    island.accompany(bass, chords, "0 . . 2 3 . 2 .", 36, 2, 0.55)
    island.accompany(harp, chords, "0 2 34 2 0 2 34 2", 52, 1, 0.2, -0.5)
    island.accompany(strings, chords, "012", 55, 8, 0.1, 0.4)
    island.drum(KICK, "x...x...", range(16), 0.6)
    island.drum(SNARE, "..x...x.", range(16), 0.2)
    island.drum(SHAKER, "xxxxxxxx", range(16), 0.06)
    island.save(folder / "island.ogg", 16, 0.18)
