#!/usr/bin/env bash
# Runs the game, Ember, or draws a moment of it into a PNG where no window can be opened.
set -euo pipefail
cd "$(dirname "$0")/.."

game=build/examples/ember/ember
picture=$PWD/build/ember.png

# A display that is named may still be out of reach, as after a dropped ssh connection.
if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    status=0
    "$game" || status=$?
    ((status == 1)) || exit "$status"
fi
SDL_AUDIODRIVER=dummy "$game" --replay tests/ember/playthrough.json --seconds 24 \
    --picture "$picture" >/dev/null
echo "There is no display for a window, so a recorded game of Ember was drawn into $picture"
