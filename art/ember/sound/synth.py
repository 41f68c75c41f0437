"""A small synthesiser: sounds are lists of samples from -1 to 1."""

import math
import random
import subprocess
from array import array
from collections.abc import Callable
from functools import cache
from operator import add
from pathlib import Path

RATE = 24000
Sound = list[float]
Instrument = Callable[[int, float], Sound]  # from a MIDI note and its seconds


def hertz(note: float) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


def tone(start: float, end: float, seconds: float, partials: dict[float, float], decay: float,
         attack: float = 0.004, vibrato: float = 0) -> Sound:
    """Glides from one frequency to another. Higher partials die sooner, as on a string."""
    count = int(seconds * RATE)
    audible = [(ratio, level) for ratio, level in partials.items() if ratio * max(start, end) < RATE / 2]
    sound, phase = [], 0.0
    for i in range(count):
        time = i / RATE
        wobble = 1 + vibrato * min(3 * time, 1) * math.sin(34 * time)
        phase += math.tau * start * math.pow(end / start, i / count) * wobble / RATE
        edges = min(time / attack, 1) * min((seconds - time) / max(attack, 0.03), 1)
        sound.append(edges * sum(level * math.sin(ratio * phase) * math.exp(-decay * time * math.sqrt(ratio))
                                 for ratio, level in audible))
    return sound


def hiss(start: float, end: float, seconds: float, decay: float, attack: float = 0.002) -> Sound:
    """Noise through a band that glides from one frequency to another."""
    chance, count = random.Random(1), int(seconds * RATE)
    sound, low, band = [], 0.0, 0.0
    for i in range(count):
        time, opening = i / RATE, min(math.tau * start * math.pow(end / start, i / count) / RATE, 1.1)
        low += opening * band
        band += opening * (chance.uniform(-1, 1) - low - 0.8 * band)
        edges = min(time / attack, 1) * min((seconds - time) / 0.02, 1)
        sound.append(band / math.sqrt(opening) * edges * math.exp(-decay * time))
    return sound


@cache
def harp(note: int, seconds: float) -> Sound:
    return tone(hertz(note), hertz(note), seconds + 0.7, {1: 1, 2: 0.45, 3: 0.22, 4: 0.1, 5: 0.05}, 4)


@cache
def bell(note: int, seconds: float) -> Sound:
    return tone(hertz(note), hertz(note), seconds + 0.9, {1: 1, 2: 0.25, 4: 0.2, 5.4: 0.06}, 3)


@cache
def flute(note: int, seconds: float) -> Sound:
    return tone(hertz(note), hertz(note), seconds + 0.03, {1: 1, 2: 0.25, 3: 0.14}, 0.5, 0.035, 0.006)


@cache
def bass(note: int, seconds: float) -> Sound:
    return tone(hertz(note), hertz(note), seconds, {1: 1, 2: 0.55, 3: 0.3, 4: 0.12}, 2.2, 0.008)


@cache
def strings(note: int, seconds: float) -> Sound:
    voices = [tone(hertz(note + off), hertz(note + off), seconds + 0.4, {1: 0.5, 2: 0.25, 3: 0.12}, 0, 0.45)
              for off in (-0.06, 0.06)]
    return list(map(add, *voices))


def mix(track: Sound, sound: Sound, at: float, level: float) -> None:
    """Adds to the track, which grows to fit."""
    start = round(at * RATE)
    end = start + len(sound)
    track += [0.0] * (end - len(track))
    track[start:end] = [old + level * new for old, new in zip(track[start:end], sound)]


def together(*parts: tuple[float, float, Sound]) -> Sound:
    """Each part has its time and its level."""
    track: Sound = []
    for at, level, sound in parts:
        mix(track, sound, at, level)
    return track


def looped(sound: Sound, seconds: float) -> Sound:
    """What rings on past the end is heard at the start, so that the join is seamless."""
    count = round(seconds * RATE)
    return together((0, 1, [0.0] * count), *((0, 1, sound[i:i + count]) for i in range(0, len(sound), count)))


def save(path: Path, peak: float, *channels: Sound) -> None:
    gain = 32767 * peak / max(abs(sample) for channel in channels for sample in channel)
    samples = array("h", (round(gain * sample) for frame in zip(*channels) for sample in frame))
    subprocess.run(["oggenc", "--quiet", "--raw", f"--raw-chan={len(channels)}", f"--raw-rate={RATE}",
                    "--quality=1", "--serial=1", f"--output={path}", "-"],
                   input=samples.tobytes(), check=True)
