"""The sound effects."""

from pathlib import Path

from synth import Instrument, Sound, bell, flute, harp, hertz, hiss, save, strings, together, tone

PURE: dict[float, float] = {1: 1, 2: 0.2}
REEDY: dict[float, float] = {1: 1, 3: 0.33, 5: 0.2, 7: 0.14}
METAL: dict[float, float] = {1: 1, 2.76: 0.7, 5.4: 0.4, 8.9: 0.2}


def blip(note: int, seconds: float) -> Sound:
    return tone(hertz(note), hertz(note), seconds + 0.15, REEDY, 14)


def run(instrument: Instrument, notes: list[int], gap: float, last: float = 0.1) -> Sound:
    return together(*((i * gap, 1, instrument(note, last if i == len(notes) - 1 else gap))
                      for i, note in enumerate(notes)))


def rattle(count: int, gap: float, pitch: float) -> Sound:
    pitches = [pitch * (1 + i * 7 % 5 / 6) for i in range(count)]
    return together(*((i * gap + i * 3 % 4 * gap / 6, 1 - i / (count + 2), tone(at, at, 0.07, METAL, 55))
                      for i, at in enumerate(pitches)))


def chord(notes: list[int], seconds: float) -> Sound:
    return together(*((0, 1, strings(note, seconds)) for note in notes))


def write_effects(folder: Path) -> None:
    thump = tone(190, 50, 0.2, PURE, 15)
    effects = {  # each with its peak
        "select": (0.2, blip(81, 0)),
        "choose": (0.3, run(blip, [74, 81, 86], 0.055)),
        "tick": (0.35, tone(1100, 1100, 0.08, METAL, 45)),
        "step": (0.1, hiss(700, 300, 0.07, 45)),
        "jump": (0.25, tone(280, 720, 0.16, PURE, 9)),
        "land": (0.25, together((0, 1, thump), (0, 0.4, hiss(600, 200, 0.12, 25)))),
        "swing": (0.35, hiss(500, 2600, 0.24, 9, 0.07)),
        "dash": (0.3, hiss(3000, 500, 0.22, 8, 0.02)),
        "hit": (0.6, together((0, 1, thump), (0, 0.8, hiss(2600, 700, 0.14, 25)),
                              (0, 0.5, rattle(3, 0.03, 600)))),
        "hurt": (0.55, together((0, 1, tone(520, 130, 0.32, REEDY, 6)), (0, 1, thump))),
        "rattle": (0.4, rattle(9, 0.045, 480)),
        "alert": (0.25, tone(500, 950, 0.14, REEDY, 5)),
        "smash": (0.45, together((0, 1, hiss(3200, 1200, 0.25, 18)), (0, 0.9, rattle(6, 0.035, 1100)))),
        "spikes": (0.22, together((0, 1, hiss(2000, 4000, 0.1, 20)),
                                  (0.03, 0.5, tone(900, 900, 0.2, METAL, 18)))),
        "coin": (0.22, run(blip, [86, 93], 0.06)),
        "heart": (0.35, run(harp, [74, 78, 81, 86], 0.06)),
        "key": (0.5, run(bell, [74, 77, 81, 86, 89, 93], 0.075)),
        "locked": (0.4, together((0, 1, thump), (0, 0.6, rattle(3, 0.08, 240)))),
        "gate": (0.55, together((0, 1, hiss(120, 260, 0.8, 2)), (0, 1, rattle(11, 0.055, 210)))),
        "catch": (0.35, run(harp, [74, 81, 86], 0.04)),
        "chirp": (0.15, together(*((at, 1, tone(2300, 3500, 0.07, PURE, 12)) for at in (0, 0.1)))),
        "splash": (0.4, together((0, 1, hiss(2400, 500, 0.55, 6, 0.02)),
                                 (0, 0.5, tone(160, 520, 0.15, PURE, 14)))),
        "beacon": (0.6, together((0, 1, hiss(150, 1500, 2, 1.2, 0.5)), (0.2, 0.6, chord([50, 57, 62, 66], 2)),
                                 (0.3, 0.5, run(bell, [62, 66, 69, 74, 78, 81, 86], 0.11)))),
        "win": (0.6, together((0, 1, run(flute, [69, 74, 78, 81, 78, 81, 86], 0.14, 1.2)),
                              (0.7, 0.5, chord([50, 62, 66, 69], 1.3)), (0.84, 0.6, bell(86, 0.6)))),
        "lose": (0.5, together((0, 1, run(bell, [69, 65, 64, 62], 0.3, 0.6)),
                               (0.6, 0.5, chord([38, 50, 53], 1.2)))),
    }
    for name, (peak, sound) in effects.items():
        save(folder / f"{name}.ogg", peak, sound)
