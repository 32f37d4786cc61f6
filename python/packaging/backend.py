"""The build backend: maturin's, with the `magicboard` program added to the wheel.

maturin builds either a module or a program. A launcher in Python would do for the second, but it
would add Python's start-up to every run, and a judge's whole answer takes a few milliseconds.
"""

import json
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import maturin

SCRIPTS = Path("target/wheel-data/scripts")


def build_program(cargo_command: Sequence[str], profile: str = "release") -> Path:
    """Builds the program, and leaves it where maturin will pack it."""
    flags = ["--locked", "--bin=magicboard", f"--profile={profile}"]
    flags.append("--message-format=json-render-diagnostics")
    built = subprocess.run([*cargo_command, *flags], stdout=subprocess.PIPE, check=True)
    messages = map(json.loads, built.stdout.splitlines())
    [program] = [message["executable"] for message in messages if message.get("executable")]
    _empty_scripts()
    return Path(shutil.copy(program, SCRIPTS))


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """The setting `profile=dev` makes a wheel that is quicker to build, for tests."""
    if shutil.which("cargo") is None:
        raise SystemExit("Building magicboard needs Rust: see https://rustup.rs, or use a wheel.")
    profile = (config_settings or {}).get("profile")
    build_program(["cargo", "build"], profile or "release")
    if profile:
        config_settings = {"build-args": f"--profile={profile}"}
    return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    _empty_scripts()
    return maturin.build_sdist(sdist_directory, config_settings)


def _empty_scripts() -> None:
    """An earlier build may have left a program for another system."""
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
