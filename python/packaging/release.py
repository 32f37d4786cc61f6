"""Builds the files of a release in dist/: a wheel for Linux, and a wheel and a program for Windows.

Run it on Linux, after `pip install --group release`. zig links for an old glibc. MinGW-w64 links for
Windows, where maturin with zig gives a module inside a package the wrong entry point.
"""

import os
import shutil
import subprocess
from pathlib import Path

from backend import build_program

LINUX = "x86_64-unknown-linux-gnu"
WINDOWS = "x86_64-pc-windows-gnu"
# The oldest glibc that Rust supports, and the name that wheels have for it.
GLIBC = "2.17"
MANYLINUX = "manylinux2014"
OUTPUT = Path("dist")


def build_wheel(target: str, *flags: str) -> None:
    command = ["maturin", "build", f"--target={target}", f"--out={OUTPUT}", *flags]
    subprocess.run(command, check=True)


def main() -> None:
    os.chdir(Path(__file__).resolve().parents[2])
    subprocess.run(["rustup", "target", "add", LINUX, WINDOWS], check=True)
    OUTPUT.mkdir(exist_ok=True)

    shutil.copy(build_program(["cargo", "build", f"--target={WINDOWS}"]), OUTPUT)
    build_wheel(WINDOWS)

    build_program(["cargo", "zigbuild", f"--target={LINUX}.{GLIBC}"])
    build_wheel(LINUX, "--zig", f"--compatibility={MANYLINUX}")


if __name__ == "__main__":
    main()
