"""Finding a Redis server program on this machine, or the command that installs one."""

import os
import shutil
import sys
from pathlib import Path

from configuration import Settings

FROM_CONDA_FORGE = ("--override-channels", "-c", "conda-forge", "redis-server")
INSTALL_COMMANDS = {
    "apt-get": "sudo apt-get install -y redis-server",
    "dnf": "sudo dnf install -y valkey",
    "pacman": "sudo pacman -S --noconfirm valkey",
    "apk": "sudo apk add redis",
    "zypper": "sudo zypper install -y valkey",
    "brew": "brew install redis",
}


def tools_folder(settings: Settings) -> Path:
    """Where a server from conda-forge is installed for this data folder."""
    return settings.data_dir / "tools"


def find_server(settings: Settings) -> str | None:
    folders = [str(tools_folder(settings) / "bin"), *os.get_exec_path(), str(Path(sys.prefix) / "bin")]
    path = os.pathsep.join(folders)
    return shutil.which("redis-server", path=path) or shutil.which("valkey-server", path=path)


def install_command(settings: Settings) -> list[str] | None:
    """The command that installs a server on this machine; conda-forge comes first because it needs no root."""
    for conda in ("micromamba", "mamba", "conda"):
        if shutil.which(conda):
            return [conda, "create", "-y", "-q", "-p", str(tools_folder(settings)), *FROM_CONDA_FORGE]
    for manager, line in INSTALL_COMMANDS.items():
        if shutil.which(manager):
            return (line.removeprefix("sudo ") if os.geteuid() == 0 else line).split()
    return None
