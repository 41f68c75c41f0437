"""Writes Ember's 2D art:

    PYTHONPATH=art:art/dungeon python3 art/ember/dungeon/paint_all.py
"""

from pathlib import Path

from figures import write_atlas
from lettering import write_font
from titlecard import write_title
from vault import write_map

ASSETS = Path(__file__).parents[3] / "examples/ember/assets"

if __name__ == "__main__":
    write_font(ASSETS / "ember.ttf")
    write_atlas(ASSETS)
    write_map(ASSETS / "dungeon")
    write_title(ASSETS / "title")
