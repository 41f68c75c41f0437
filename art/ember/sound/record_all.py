"""Writes Ember's music and sound effects. It needs oggenc, from vorbis-tools:

    python3 art/ember/sound/record_all.py
"""

from pathlib import Path

from noises import write_effects
from tunes import write_music

ASSETS = Path(__file__).parents[3] / "examples/ember/assets"

if __name__ == "__main__":
    write_effects(ASSETS / "sounds")
    write_music(ASSETS / "music")
