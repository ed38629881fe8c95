"""What the game costs, beside Hedgewars, under Xvfb with no GPU. frame_meter.c times the frames of both."""

import mmap
import os
import socket
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from meter import GAME, HERE, Child, Usage, lab, milliseconds, report, running, wait_until

WIDTH, HEIGHT = 1280, 720
ENGINE = "/usr/lib/hedgewars/bin/hwengine"
ENGINE_DATA = "/usr/share/games/hedgewars/Data"

HEDGEWARS_WEAPONS = 59
STRIKE_RULES = "[rules]\nturn_time = 90\n[ammo]\nall = 0\nair_strike = endless\n"


@dataclass
class Desk:
    folder: Path
    environment: dict[str, str]
    screen: mmap.mmap

    def do(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env=self.environment, check=True, timeout=60)

    def on_window(self, name: str, *words: str) -> None:
        self.do("search", "--sync", "--name", name, *words)

    def colour_at(self, x: int, y: int) -> tuple[int, int, int]:
        header_size, colours = (struct.unpack_from(">I", self.screen, place)[0] for place in (0, 76))
        blue, green, red = struct.unpack_from("BBB", self.screen, header_size + 12 * colours + 4 * (y * WIDTH + x))
        return red, green, blue

    def shows_weapon_panel(self) -> bool:
        return all(max(self.colour_at(x, HEIGHT - 16)) < 75 and self.colour_at(x, HEIGHT - 16)[2] > 45 for x in (40, 140, 240))

    def frame_costs(self, seconds: float) -> list[float]:
        """The CPU time of each frame from now on, in ms."""
        path = self.folder / "frames"
        skipped = len(path.read_text().splitlines())
        time.sleep(seconds)
        return [float(line) for line in path.read_text().splitlines()[skipped + 1 : -1]]


@contextmanager
def open_desk() -> Iterator[Desk]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-D_GNU_SOURCE", HERE / "frame_meter.c", "-o", folder / "meter.so"], check=True)
        size = f"{WIDTH}x{HEIGHT}x24"
        with running("Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", name, "-noreset", stdout=subprocess.PIPE) as display:
            assert display.stdout
            environment = {"PATH": os.environ["PATH"], "HOME": name, "XDG_RUNTIME_DIR": name, "SDL_AUDIODRIVER": "dummy"}
            environment["DISPLAY"] = ":" + display.stdout.readline().strip()
            with open(folder / "Xvfb_screen0", "rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as screen:
                desk = Desk(folder, environment, screen)
                desk.do("mousemove", "640", "360")
                yield desk


@contextmanager
def metered(desk: Desk, *command: str) -> Iterator[Child]:
    meter = {"LD_PRELOAD": str(desk.folder / "meter.so"), "FRAME_METER_FILE": str(desk.folder / "frames")}
    (desk.folder / "frames").write_text("")
    with running(*command, env=desk.environment | meter, stderr=subprocess.DEVNULL) as child:
        yield child


def walk_and_aim(desk: Desk) -> list[float]:
    keys = "keydown Right sleep 2 keyup Right keydown Up sleep 1 keyup Up keydown Left sleep 2 keyup Left keydown Down sleep 1 keyup Down"
    with running("xdotool", *keys.split(), *keys.split(), env=desk.environment):
        return desk.frame_costs(12)


@contextmanager
def hedgewars(desk: Desk, orders: list[str], *options: str) -> Iterator[tuple[Child, socket.socket]]:
    """Plays the part of Hedgewars's menus, which start its engine and send it orders."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        port = str(listener.getsockname()[1])
        places = ("--prefix", ENGINE_DATA, "--user-prefix", str(desk.folder))
        with metered(desk, ENGINE, "--internal", "--port", port, *places, *options) as engine, listener.accept()[0] as line:
            line.sendall(b"".join(bytes([len(order)]) + order.encode() for order in [*orders, "!"]))
            yield engine, line


def measure_hedgewars(desk: Desk) -> tuple[float, float]:
    """The mean CPU time of a frame, and memory, with two teams of four on a new map."""
    orders = ["TL", "eseed 1", "etheme Nature", "e$mapgen 0", "e$template_filter 0", "e$turntime 90000"]
    for team in (0, 1):
        orders += ["eammloadt " + "9" * HEDGEWARS_WEAPONS]
        orders += [f"eamm{table} " + "0" * HEDGEWARS_WEAPONS for table in ("prob", "delay", "reinf")]
        orders += ["eammstore", f"eaddteam x {255 << 16 * team} Team{team}"] + ["eaddhh 0 100 Hog", "ehat NoHat"] * 4
    with hedgewars(desk, orders, "--width", str(WIDTH), "--height", str(HEIGHT)) as (engine, _):
        desk.on_window("Hedgewars", "windowfocus")
        time.sleep(10)
        return statistics.mean(walk_and_aim(desk)), Usage.of(engine).resident_mib


def hedgewars_preview_ms(desk: Desk, seed: int) -> float:
    start = time.monotonic()
    with hedgewars(desk, [f"eseed {seed}", "e$template_filter 0", "e$mapgen 0"], "--landpreview") as (_, line):
        if len(line.makefile("rb").read(4096)) < 4096:
            raise RuntimeError("Hedgewars made no map")
        return (time.monotonic() - start) * 1000


def launch_ms(desk: Desk, seed: int) -> float:
    wait_until(lambda: not desk.shows_weapon_panel())
    start = time.monotonic()
    with running(GAME, "--play", "--seed", str(seed), env=desk.environment):
        wait_until(desk.shows_weapon_panel)
        return (time.monotonic() - start) * 1000


@contextmanager
def match(desk: Desk, *options: str) -> Iterator[Child]:
    with metered(desk, GAME, "--play", "--seed", "20", *options) as game:
        desk.on_window("Craterfall", "windowfocus")
        time.sleep(4)
        yield game


def air_strike(desk: Desk) -> None:
    rules = desk.folder / "strike.ini"
    rules.write_text(STRIKE_RULES)
    with match(desk, "--rules", str(rules)):
        desk.do("mousemove", "760", "420", "sleep", "0.5", "click", "1")
        costs = desk.frame_costs(5)
    report("air strike, median frame", statistics.median(costs), "ms of CPU")
    report("air strike, worst frame", max(costs) / statistics.median(costs), "times the median")


def playing() -> None:
    with open_desk() as desk:
        peer_frame_ms, peer_mib = measure_hedgewars(desk)
        with match(desk) as game:
            report("game, a frame", statistics.mean(walk_and_aim(desk)), "ms of CPU", peer_frame_ms)
            report("game, memory", Usage.of(game).resident_mib, "MiB", peer_mib)
            desk.on_window("Craterfall", "windowunmap", "sleep", "1")
            before = Usage.of(game)
            time.sleep(5)
            report("game, minimised", (Usage.of(game).cpu_ms - before.cpu_ms) / 5, "ms of CPU a second")
        air_strike(desk)
        for rules in ("night", "realtime", "race"):
            with match(desk, "--rules", rules):
                report(f"game, a frame of {rules}", statistics.mean(walk_and_aim(desk)), "ms of CPU")
        report("launch to a playable match", statistics.median(launch_ms(desk, seed) for seed in range(9)), "ms")
        peer_ms = statistics.median(hedgewars_preview_ms(desk, seed) for seed in range(9))
        ours = (milliseconds(lambda: lab("map", "island:4096x2048", "--seed", str(seed))) for seed in range(9))
        report("a process that generates 4096 x 2048", statistics.median(ours), "ms", peer_ms)


def maps() -> None:
    """Importing a picture, and joining a match on it, at the usual size and at ten times the area."""
    with tempfile.TemporaryDirectory() as folder:
        for size in ("2048x1024", "6464x3264"):
            picture = f"{folder}/{size}.png"
            lab("map", f"caverns:{size}", "--seed", "31", "--png", picture)
            report(f"importing a PNG of {size}", statistics.median(lab("map", picture)["load_ms"] for _ in range(5)), "ms")
            joins = (lab("match", "--rules", "realtime", "--map", picture, "--seconds", "6", "--late-join", "5") for _ in range(3))
            report(f"joining a match on {size}", statistics.median(result["late_join_ms"] for result in joins), "ms")
