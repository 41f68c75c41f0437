#!/usr/bin/env bash
# Installs whichever Debian 12 packages are missing for the given purposes.
#
#     scripts/setup.sh build|test|deb|sanitize|format|lint ...
set -euo pipefail

packages_for() {
    case $1 in
    build)
        echo gcc g++ libc6-dev make cmake ninja-build pkg-config
        echo binutils patchelf # for the static library, and for diorama_dist
        echo libcglm-dev libdraco-dev libepoxy-dev libjansson-dev libmeshoptimizer-dev libsdl2-dev
        echo libsdl2-mixer-dev libsimdjson-dev libspng-dev libturbojpeg0-dev libwebp-dev
        echo libexpat1-dev libfreetype-dev fonts-dejavu-core libdeflate-dev libzstd-dev
        echo libxxhash-dev libutf8proc-dev libimgui-dev
        echo libcmocka-dev # the default preset configures the tests too
        # Opened at run time. Mesa draws without a GPU, in a window or offscreen.
        echo libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libgles2 libglx-mesa0 libopengl0
        ;;
    test)
        echo python3 python3-pil python3-xlib xvfb xauth xdotool
        echo locales # the sources of a decimal-comma locale
        echo git groff-base # to fetch the engine as a game would, and to read the man page
        packages_for deb
        ;;
    deb) echo dpkg-dev file ;;
    sanitize) echo clang lld libclang-rt-14-dev llvm-14 ;; # llvm-14 names the lines in a report
    format) echo git clang-format ;;
    lint) echo git clang clang-format clang-tidy binutils python3 flake8 mypy shellcheck ;;
    *)
        echo "setup: '$1' is not one of build, test, deb, sanitize, format and lint" >&2
        return 2
        ;;
    esac
}

say() { echo "setup: $*" >&2; }

if (($# == 0)); then
    echo "Usage: scripts/setup.sh build|test|deb|sanitize|format|lint ..." >&2
    exit 2
fi
names=$(for purpose in "$@"; do packages_for "$purpose" || exit; done)
mapfile -t needed <<<"$(tr ' ' '\n' <<<"$names" | sort -u)"

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "there is no apt here, so nothing is installed. By their Debian names, this needs:"
    say "${needed[*]}"
    exit 0
fi

# dpkg-query fails when it has never heard of a package, which only means that it is missing.
installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "${needed[@]}" \
    2>/dev/null || true)
missing=()
for package in "${needed[@]}"; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
        say "packages are missing, and there is no sudo. If what follows fails, run this as root:"
        say "apt-get install ${missing[*]}"
        exit 0
    fi
    apt=(sudo "${apt[@]}")
fi
install=(install --yes --no-install-recommends --no-remove "${missing[@]}")

say "installing ${missing[*]}"
# The package lists are fetched only if they turn out to be absent or stale.
if apt-get --simulate "${install[@]}" >/dev/null 2>&1 && "${apt[@]}" "${install[@]}"; then
    exit 0
fi
say "updating the package lists"
if ! { "${apt[@]}" update && "${apt[@]}" "${install[@]}"; }; then
    say "could not install ${missing[*]}"
    say "to go on without them, run make with SETUP=true"
    exit 1
fi
