# shellcheck shell=bash disable=SC2034
# Sourced by the scripts beside it. It installs only what is missing, and writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python_version=$(<"$root/.python-version")
unset PYTHONDONTWRITEBYTECODE # uv installs no bytecode, so every launch would compile the libraries again

to_run=(
    libportaudio2 libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libx11-xcb1 libxkbcommon-x11-0
    libxcb-{cursor0,icccm4,image0,keysyms1,randr0,render0,render-util0,shape0,shm0,sync1,util1,xfixes0,xkb1}
    fonts-dejavu-core fonts-inter
)
to_test=(espeak-ng pamtester xvfb xauth)
for_virtual_mic=(pulseaudio pulseaudio-utils libasound2-plugins)

install_packages() {
    command -v apt-get >/dev/null || return 0 # other systems: see docs/installing.md
    local present package missing=() as_root=()
    # A renamed package, such as libglib2.0-0t64, provides its old name.
    present=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' |
        grep '^installed' | tr ',' ' ')
    for package in "$@"; do
        [[ $present == *" $package "* ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    echo "Installing system packages: ${missing[*]}"
    if [[ $EUID -ne 0 ]]; then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends --no-remove "${missing[@]}"
} >&2 </dev/null

install_uv() {
    PATH=$root/.tools/bin:$PATH
    command -v uv >/dev/null && return
    install_packages ca-certificates python3 python3-venv
    # Any Python will do for this. Inside the checkout, pyenv would insist on the one in .python-version.
    (cd / && python3 -m venv "$root/.tools")
    "$root/.tools/bin/pip" install --quiet uv
} >&2

# Prints the path of the Python that Sayso runs on. uv downloads it if the machine has none.
find_python() {
    local find=(uv python find --quiet --system --no-project "$python_version")
    "${find[@]}" 2>/dev/null && return
    uv python install --no-bin "$python_version" >&2 && "${find[@]}"
}

# Debian packs the headers and the library of its own Python apart. Other builds come with them.
install_python_headers() {
    local python
    python=$(find_python)
    [[ $(readlink -f "$python") != /usr/bin/* ]] || install_packages "libpython$python_version-dev"
}

# Fills .venv from uv.lock. Arguments go to `uv sync`.
install_python_packages() {
    install_uv
    if [[ " $* " != *" --no-dev "* ]]; then
        # hmmlearn, which tests compare against, has no wheel for this Python.
        install_packages g++
        install_python_headers
    fi
    [[ -d $root/.venv ]] || echo "Installing Python packages into $root/.venv" >&2
    UV_PROJECT_ENVIRONMENT=$root/.venv uv sync --quiet --project "$root" --frozen --inexact "$@"
}

# Runs the `pytest` on PATH, with a worker for each core up to four. Arguments go to pytest.
run_tests() {
    local cores
    cores=$(getconf _NPROCESSORS_ONLN)
    cd "$root" && pytest --dist worksteal --tx "$((cores < 4 ? cores : 4))*popen//python=packaging/test-worker" "$@"
}
