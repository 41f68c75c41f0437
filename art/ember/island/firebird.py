"""The ember-bird: plump, with a crest and three long tail feathers. It flies along glTF's +Z."""

from math import cos, sin, tau

from glb import Model, turn

WHITE, YELLOW, ORANGE, RED, DARK = 0xFFF6D0, 0xFFD24A, 0xFF8A24, 0xF0401C, 0x5A1E1E


def add_wing(bird: Model, body: int, side: int) -> None:
    arm = bird.joint(f"Arm{side:+}", body, (0.06 * side, 0.04, 0))
    hand = bird.joint(f"Hand{side:+}", arm, (0.26 * side, 0.04, 0))
    # Out along the wing: the leading and trailing edges, their colours and the joint.
    ribs = [(0.04, 0.12, -0.08, YELLOW, YELLOW, body), (0.16, 0.17, -0.15, YELLOW, ORANGE, arm),
            (0.26, 0.19, -0.1, YELLOW, ORANGE, arm), (0.36, 0.15, -0.19, ORANGE, RED, hand),
            (0.44, 0.09, -0.1, ORANGE, RED, hand), (0.58, -0.14, -0.14, RED, RED, hand)]
    bird.grid([[((x * side, 0.04, z), colour, joint) for z, colour in ((back, dark), (front, light))[::side]]
               for x, front, back, light, dark, joint in ribs])
    bird.animate(arm, "rotation", lambda t: turn((0, 0, side), 0.25 + 0.75 * sin(tau * t)))
    bird.animate(hand, "rotation", lambda t: turn((0, 0, side), -0.15 + 0.55 * sin(tau * t - 1.2)))


def add_tail(bird: Model, body: int) -> None:
    tail = bird.joint("Tail", body, (0, 0.01, -0.14))
    for x, y, z in ((-0.17, 0.04, -0.56), (0, 0.14, -0.7), (0.17, 0.04, -0.56)):
        bird.face(((0, 0.01, -0.12), YELLOW, body), ((x * 0.7 + 0.055, y * 0.2, z * 0.72), ORANGE, tail),
                  ((x, y, z), RED, tail), ((x * 0.7 - 0.055, y * 0.2, z * 0.72), ORANGE, tail))
    bird.animate(tail, "rotation", lambda t: turn((1, 0, 0), 0.25 * sin(tau * t - 2)))


def build() -> Model:
    bird = Model("EmberBird")
    body = bird.joint("Body", -1, (0, 0, 0))
    rings = [(-0.2, 0, 0.01, ORANGE), (-0.08, 0.075, 0, ORANGE), (0.05, 0.105, -0.005, YELLOW),
             (0.15, 0.07, 0.035, YELLOW), (0.21, 0.075, 0.06, WHITE), (0.28, 0.028, 0.055, WHITE),
             (0.281, 0.028, 0.055, DARK), (0.36, 0, 0.04, DARK)]
    bird.grid([[((radius * cos(i % 6 * tau / 6), lift + radius * sin(i % 6 * tau / 6), z), colour, body)
                for i in range(7)] for z, radius, lift, colour in rings])
    bird.face(((0, 0.11, 0.25), ORANGE, body), ((0, 0.24, 0.08), RED, body), ((0, 0.09, 0.15), ORANGE, body))
    add_tail(bird, body)
    for side in (1, -1):
        add_wing(bird, body, side)
    bird.animate(body, "translation", lambda t: (0, -0.04 * sin(tau * t), 0))
    return bird
