# shellcheck shell=bash
# What scripts/start and scripts/test share. Progress goes to standard error and nothing reads standard input,
# so both stay usable in a pipe.

root="$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)"
export PATH="$root/.tools/redis/bin:$PATH"

say() { echo "$*" >&2; }
have() { command -v "$1" >/dev/null; }
aside() { "$@" >&2 </dev/null; }

conda_install() {  # FOLDER PACKAGE
    local conda
    for conda in micromamba mamba conda; do
        have "$conda" || continue
        say "Installing $2 from conda-forge into $root/.tools/$1"
        aside "$conda" create -y -q -p "$root/.tools/$1" --override-channels -c conda-forge "$2" && return
    done
    return 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        say "Installing with the system's package manager: $*"
        aside "$@"
    else
        say "Installing with the system's package manager: sudo $*"
        have sudo && aside sudo "$@"
    fi
}

system_install() {  # NAME_ON_DEBIAN NAME_ELSEWHERE
    if have apt-get; then
        as_root apt-get update -qq || true
        as_root apt-get install -y -qq "$1"
    elif have dnf; then
        as_root dnf install -y "$2"
    elif have pacman; then
        as_root pacman -S --noconfirm "$2"
    elif have zypper; then
        as_root zypper install -y "$2"
    elif have apk; then
        as_root apk add "$2"
    elif have brew; then
        say "Installing $2 with Homebrew"
        aside brew install "$2"
    else
        return 1
    fi
}

is_recent_python() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null </dev/null; }

find_python() {
    local python
    for python in python3.13 python3.12 python3.11 python3 python3.14 "$root/.tools/python/bin/python"; do
        if is_recent_python "$python"; then
            command -v "$python"
            return
        fi
    done
    conda_install python python=3.13 && echo "$root/.tools/python/bin/python"
}

create_venv() {
    local python
    python="$(find_python)" || python=""
    if have uv; then
        aside uv venv -q --python "${python:->=3.11}" "$root/.venv"
    elif [ -z "$python" ]; then
        say "Keepword needs Python 3.11 or later. Install it (or uv, which fetches it), then run this again."
        return 1
    else
        # Debian and Ubuntu ship Python without the part that makes environments.
        "$python" -c 'import ensurepip' 2>/dev/null || system_install python3-venv python3 || true
        aside "$python" -m venv "$root/.venv"
    fi
}

pip_install() {
    if have uv; then
        aside uv pip install -q --compile-bytecode --python "$root/.venv/bin/python" "$@"
    else
        [ -x "$root/.venv/bin/pip" ] || aside "$root/.venv/bin/python" -m ensurepip --default-pip
        aside "$root/.venv/bin/python" -m pip install -q --disable-pip-version-check "$@"
    fi
}

# Bring .venv up to date with a requirements file. Packages added by hand, such as extras, are kept.
ensure_environment() {
    local stamp="$root/.venv/installed-$1" wanted
    wanted="$(cat "$root/$1" "$root/pyproject.toml" | cksum)"
    # An environment holds absolute paths, so it survives neither a move nor the loss of its Python.
    if ! is_recent_python "$root/.venv/bin/python" || ! grep -qsF "$root/.venv" "$root/.venv/bin/activate"; then
        say "Creating a Python environment in $root/.venv"
        rm -rf "$root/.venv"
        create_venv
    fi
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        say "Installing the packages in $1"
        pip_install -r "$root/$1"
        pip_install --no-deps -e "$root"
        echo "$wanted" >"$stamp"
    fi
}

ensure_redis() {
    have redis-server || have valkey-server && return
    say "No Redis server is installed."
    conda_install redis redis-server || system_install redis-server valkey || {
        say "Could not install Redis. Install redis-server or valkey-server, then run this again."
        return 1
    }
}

ensure_bubblewrap() {
    [ "$(uname)" != Linux ] || have bwrap || system_install bubblewrap bubblewrap ||
        say "Could not install bubblewrap, which the shell tool's tests need."
}
