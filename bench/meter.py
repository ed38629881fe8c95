"""What the benchmarks share: child processes, what they cost, and the lines that are printed."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROGRAMS = Path(os.environ.get("CRATERFALL_PROGRAMS", HERE.parent / "build/bin"))
GAME, SERVER, LAB = (str(PROGRAMS / name) for name in ("craterfall", "craterfall-server", "craterfall-lab"))

Child = subprocess.Popen[str]


@contextmanager
def running(*command: str, **options: Any) -> Iterator[Child]:
    """Runs the command for as long as the block lasts."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "text": True} | options
    with subprocess.Popen(command, **options) as child:
        try:
            yield child
        finally:
            child.terminate()
            try:
                child.wait(10)
            except subprocess.TimeoutExpired:
                child.kill()


def next_json(child: Child) -> dict[str, Any]:
    line = child.stdout.readline() if child.stdout else ""
    if not line:
        raise RuntimeError(f"{child.args} ended without an answer")
    return json.loads(line)


def lab(*arguments: str) -> dict[str, Any]:
    """The last line of a craterfall-lab command."""
    return json.loads(subprocess.check_output([LAB, *arguments], text=True).splitlines()[-1])


def wait_until(condition: Callable[[], object], most_seconds: float = 60) -> None:
    deadline = time.monotonic() + most_seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("a benchmark waited in vain")
        time.sleep(0.002)


def milliseconds(action: Callable[[], object]) -> float:
    start = time.monotonic()
    action()
    return (time.monotonic() - start) * 1000


@dataclass
class Usage:
    """Of one process, with all its threads, so far."""

    seconds: float
    cpu_ms: float
    wakeups: int
    resident_mib: float

    @staticmethod
    def of(child: Child) -> "Usage":
        threads = [path.read_text().split() for path in Path(f"/proc/{child.pid}/task").glob("*/schedstat")]
        resident_pages = int(Path(f"/proc/{child.pid}/statm").read_text().split()[1])
        return Usage(
            time.monotonic(),
            sum(int(thread[0]) for thread in threads) / 1e6,
            sum(int(thread[2]) for thread in threads),
            resident_pages * os.sysconf("SC_PAGE_SIZE") / 2**20,
        )


def report(name: str, value: float, unit: str, peer: float | None = None) -> None:
    line: dict[str, object] = {"bench": name, "value": round(value, 3), "unit": unit}
    if peer:
        line |= {"peer": round(peer, 3), "share_of_peer": round(value / peer, 3)}
    print(json.dumps(line), flush=True)
