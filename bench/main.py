"""Runs the benchmarks. `./run bench` starts this in a network namespace of its own, with what it needs installed."""

import argparse
import subprocess
from collections.abc import Callable

from hosting import capacity, hosting
from meter import LAB
from playing import maps, playing

USUAL: dict[str, Callable[[], object]] = {
    "parts": lambda: subprocess.run([LAB, "bench"], check=True),
    "maps": maps,
    "hosting": hosting,
    "playing": playing,
}
GROUPS = USUAL | {"capacity": capacity}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description="Prints each figure as a line of JSON.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all but capacity)")
    names: list[str] = parser.parse_args().groups or list(USUAL)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"there is no group '{unknown[0]}'")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    for name in names:
        GROUPS[name]()


main()
