"""Build the bird and the flower of the ready-made effects into examples/effects/.

From the repository root:

    PYTHONPATH=art python3 art/effects/models.py
"""

from math import cos, pi, sin, tau

from glb import Corner, Model, turn
from textures import FOLDER, smooth

WHITE, GREY, SLATE, ORANGE = 0xFAFAF5, 0xC4CEDA, 0x39424F, 0xF2A030
GREEN, PALE_GREEN, GOLD = 0x2F7D3C, 0x7CC25A, 0xFFC93C


def add_wing(bird: Model, body: int, side: int) -> None:
    arm = bird.joint(f"Arm{side:+}", body, (0.04 * side, 0.02, 0))
    hand = bird.joint(f"Hand{side:+}", arm, (0.24 * side, 0.02, 0))
    # Out along the wing: the leading and trailing edges, the colour and the joint.
    ribs = [(0.02, 0.09, -0.07, WHITE, body), (0.12, 0.12, -0.06, GREY, arm),
            (0.24, 0.14, -0.03, GREY, arm), (0.38, 0.08, -0.06, GREY, hand),
            (0.42, 0.055, -0.07, SLATE, hand), (0.54, -0.1, -0.1, SLATE, hand)]
    bird.grid([[((x * side, 0.02, z), colour, joint) for z in (back, front)[::side]]
               for x, front, back, colour, joint in ribs])
    bird.animate(arm, "rotation", lambda t: turn((0, 0, side), 0.12 + 0.62 * sin(tau * t)))
    bird.animate(hand, "rotation", lambda t: turn((0, 0, side), -0.22 + 0.5 * sin(tau * t - 1.2)))


def make_bird() -> Model:
    """A gull with a span of a metre, flying along +Z."""
    bird = Model("Gull")
    body = bird.joint("Body", -1, (0, 0, 0))
    rings = [(-0.2, 0, 0.005, WHITE), (-0.08, 0.04, 0, WHITE), (0.05, 0.055, -0.005, WHITE),
             (0.15, 0.032, 0.012, WHITE), (0.2, 0.032, 0.02, WHITE), (0.235, 0.013, 0.015, WHITE),
             (0.236, 0.013, 0.015, ORANGE), (0.29, 0, 0.005, ORANGE)]
    bird.grid([[((radius * cos(i % 6 * tau / 6), lift + radius * sin(i % 6 * tau / 6), z), colour, body)
                for i in range(7)] for z, radius, lift, colour in rings])
    tail = [(0, -0.08), (0.07, -0.26), (0, -0.29), (-0.07, -0.26)]
    bird.face(*(((x, 0.008, z), WHITE, body) for x, z in tail))
    for side in (1, -1):
        add_wing(bird, body, side)
    bird.animate(body, "translation", lambda t: (0, -0.02 * sin(tau * t), 0))
    return bird


def add_blade(flower: Model, parent: int, base: float, heading: float, size: tuple[float, float, float],
              colours: tuple[int, int, int], opens: tuple[float, float]) -> None:
    """A petal or a leaf, of a length, a width and a rise. It stands up until it opens."""
    length, width, rise = size
    joint = flower.joint(f"Blade{len(flower.joints)}", parent, (0, base, 0))

    def corner(along: float, half: float, across: int, colour: int) -> Corner:
        out, aside = along * length, across * half * width
        height = base + length * (rise * along + 0.22 * along ** 2) + 0.45 * abs(aside)
        x, z = out * cos(heading) - aside * sin(heading), out * sin(heading) + aside * cos(heading)
        return (x, height, z), colour, joint

    outline = [(0, 0.1, 0), (0.35, 0.4, 1), (0.65, 0.5, 1), (0.88, 0.3, 2), (1, 0, 2)]
    flower.grid([[corner(along, half, across, colours[shade]) for across in (-1, 0, 1)]
                 for along, half, shade in outline])
    axis = (-sin(heading), 0, cos(heading))
    flower.animate(joint, "rotation", lambda t: turn(axis, (1.36 - 0.8 * rise) * (1 - smooth(*opens, t))))
    flower.animate(joint, "scale", lambda t: (0.5 + 0.5 * smooth(opens[0] - 0.2, opens[1], t),) * 3)


def make_flower() -> Model:
    """Half a metre tall. Its petals are pale, to take a particle's colour."""
    flower = Model("Flower")
    root = flower.joint("Root", -1, (0, 0, 0))
    head = flower.joint("Head", root, (0, 0.45, 0))
    rings = [(0, 0.011, GREEN, root), (0.43, 0.007, PALE_GREEN, root), (0.452, 0.024, PALE_GREEN, head),
             (0.46, 0.036, ORANGE, head), (0.485, 0.026, GOLD, head), (0.495, 0, GOLD, head)]
    flower.grid([[((radius * cos(i % 6 * tau / 6), y, -radius * sin(i % 6 * tau / 6)), colour, joint)
                  for i in range(7)] for y, radius, colour, joint in rings])
    for i in range(3):
        add_blade(flower, root, 0.02 + 0.07 * i, 2.4 * i, (0.21 - 0.03 * i, 0.07, 0.35),
                  (GREEN, GREEN, PALE_GREEN), (0.1 + 0.08 * i, 0.5 + 0.08 * i))
    for i in range(7):
        add_blade(flower, head, 0.45, tau * i / 7, (0.19, 0.11, 0), (0xD0407A, 0xFF9CC0, 0xFFE4EE),
                  (0.35, 0.85))
        add_blade(flower, head, 0.455, (tau * i + pi) / 7, (0.13, 0.08, 0.4), (0xF08070, 0xFFD0DC, 0xFFFFFF),
                  (0.5, 1))
    flower.animate(root, "scale", lambda t: (0.02 + 0.98 * (1 - (1 - min(t / 0.55, 1)) ** 3),) * 3)
    flower.animate(head, "rotation", lambda t: turn((1, 0, 0), 0.35 * smooth(0.3, 1, t)))
    return flower


if __name__ == "__main__":
    make_bird().save(FOLDER / "gull.glb", "Fly", 0.7)
    make_flower().save(FOLDER / "flower.glb", "Open", 2)
