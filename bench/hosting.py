"""What a server costs, beside DDNet's. One meter reads both, and nftables counts their bytes."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from meter import HERE, LAB, SERVER, Child, Usage, milliseconds, next_json, report, running, wait_until

PORT = 27850
WINDOW_SECONDS = 15
WARM_UP_SECONDS = 3
ROOMY = ("--max-players", "4000", "--max-rooms", "4000", "--max-per-address", "4000")

DDNET_SETTINGS = f"""
sv_register 0
bindaddr 127.0.0.1
sv_ipv4only 1
sv_port {PORT}
sv_map dm1
sv_max_clients_per_ip 64
sv_connlimit 100
sv_connlimit_time 1
sv_kill_delay 0
"""


@dataclass
class Cost:
    """For each second. The first two are also for each player."""

    cpu_ms: float
    bytes_down: float
    wakeups: float
    resident_mib: float


def count_bytes() -> None:
    rules = f"table ip tally {{ counter down {{}}\n chain out {{ type filter hook output priority 0; udp sport {PORT} counter name down\n}}\n}}\n"
    subprocess.run(["nft", "-f", "-"], input=rules, text=True, check=True)


def payload_sent() -> int:
    listed = json.loads(subprocess.check_output(["nft", "-j", "list", "counters"]))["nftables"]
    counter = next(entry["counter"] for entry in listed if "counter" in entry)
    return counter["bytes"] - 28 * counter["packets"]


def measure(server: Child, players: int) -> Cost:
    time.sleep(WARM_UP_SECONDS)
    sent, before = payload_sent(), Usage.of(server)
    time.sleep(WINDOW_SECONDS)
    sent, after = payload_sent() - sent, Usage.of(server)
    seconds = after.seconds - before.seconds
    return Cost(
        (after.cpu_ms - before.cpu_ms) / seconds / players,
        sent / seconds / players,
        (after.wakeups - before.wakeups) / seconds,
        after.resident_mib,
    )


def is_listening() -> bool:
    return f":{PORT} " in subprocess.check_output(["ss", "-Hlun"], text=True)


@contextmanager
def ddnet() -> Iterator[Child]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "maps").mkdir()
        shutil.copy("/usr/share/games/ddnet/data/maps/dm1.map", Path(folder, "maps"))
        Path(folder, "storage.cfg").write_text("add_path $CURRENTDIR\n")
        Path(folder, "autoexec_server.cfg").write_text(DDNET_SETTINGS)
        with running("/usr/games/DDNet-Server", cwd=folder, env=os.environ | {"HOME": folder}) as server:
            wait_until(is_listening)
            yield server


def measure_ddnet() -> tuple[Cost, Cost]:
    """Idle, then with 8 players."""
    with ddnet() as server:
        idle = measure(server, 1)
        seconds = str(WARM_UP_SECONDS + WINDOW_SECONDS + 1)
        with running("node", str(HERE / "ddnet_bots.js"), str(PORT), "8", seconds, stdout=subprocess.PIPE) as bots:
            next_json(bots)
            busy = measure(server, 8)
            report("DDNet's players fire", next_json(bots)["shots_per_client_s"], "times a second")
    return idle, busy


@contextmanager
def craterfall(folder: str, *options: str) -> Iterator[Child]:
    with running(SERVER, "--bind", "127.0.0.1", "--data-dir", folder, *options) as server:
        wait_until(is_listening)
        yield server


@contextmanager
def swarm(players: int, seconds: float, *options: str) -> Iterator[Child]:
    command = (LAB, "swarm", "--connect", "127.0.0.1", "--players", str(players), "--seconds", str(seconds), *options)
    with running(*command, stdout=subprocess.PIPE) as child:
        yield child


def measure_swarm(server: Child, players: int, *options: str, beside: tuple[str, ...] = ()) -> tuple[Cost, dict[str, int]]:
    with ExitStack() as stack:
        child = stack.enter_context(swarm(players, WARM_UP_SECONDS + WINDOW_SECONDS + 1, *options))
        next_json(child)
        if beside:
            stack.enter_context(running(*beside))
        results = measure(server, players), next_json(child)
        child.wait()
        return results


def small_rooms(idle_peer: Cost, peer: Cost) -> None:
    with tempfile.TemporaryDirectory() as folder, craterfall(folder) as server:
        idle = measure(server, 1)
        report("idle server, wake-ups", idle.wakeups, "a second", idle_peer.wakeups)
        report("idle server, memory", idle.resident_mib, "MiB", idle_peer.resident_mib)
        room, _ = measure_swarm(server, 8)
        report("room of 8, CPU", room.cpu_ms, "ms for each player-second", peer.cpu_ms)
        report("room of 8, to each client", room.bytes_down, "bytes a second", peer.bytes_down)
        report("room of 8, memory", room.resident_mib, "MiB", peer.resident_mib)
        aiming, _ = measure_swarm(server, 2, "--rules", "turns", "--only-aim")
        report("turns while a player aims, to each client", aiming.bytes_down, "bytes a second")


def report_crowd(name: str, cost: Cost, result: dict[str, int], peer: Cost | None) -> None:
    report(f"{name}, CPU", cost.cpu_ms, "ms for each player-second", peer and peer.cpu_ms)
    report(f"{name}, memory", cost.resident_mib, "MiB")
    report(f"{name}, dropped", result["dropped"], "players")
    report(f"{name}, 99% of snapshot gaps", result["snapshot_gap_p99_ms"], "ms")


def crowd(players: int, peer: Cost | None) -> None:
    with tempfile.TemporaryDirectory() as folder, craterfall(folder, *ROOMY) as server:
        report_crowd(f"{players} players", *measure_swarm(server, players), peer)


def crowd_with_churn(peer: Cost) -> None:
    """Beside it, rooms of hard bots on large new maps keep being opened and left."""
    visit = f"{LAB} swarm --connect 127.0.0.1 --players 4 --room-size 1 --bots 3 --rules simultaneous"
    loop = f"trap 'kill $!; exit' TERM; for s in $(seq 50); do {visit} --map island:4096x2048 --seed $s --seconds 3 & wait; done"
    with tempfile.TemporaryDirectory() as folder, craterfall(folder, *ROOMY) as server:
        report_crowd("1000 players beside bots and new maps", *measure_swarm(server, 1000, beside=("bash", "-c", loop)), peer)


def operating(rooms: int) -> None:
    def ask(*words: str) -> bytes:
        return subprocess.check_output([SERVER, "ctl", "--data-dir", folder, *words])

    def scrape() -> bytes:
        with urllib.request.urlopen(f"http://127.0.0.1:{PORT + 1}/metrics") as answer:
            return answer.read()

    with tempfile.TemporaryDirectory() as folder:
        with craterfall(folder, *ROOMY) as server, swarm(8 * rooms, 60) as players:
            next_json(players)
            time.sleep(10)
            report(f"/metrics, {rooms} rooms", statistics.median(milliseconds(scrape) for _ in range(21)), "ms")
            asking = statistics.median(milliseconds(lambda: ask("players")) for _ in range(21))
            report(f"ctl players, {rooms} rooms", asking, "ms")
            report(f"saving and stopping, {rooms} rooms", milliseconds(lambda: (server.terminate(), server.wait())), "ms")
        start = time.monotonic()
        with craterfall(folder, *ROOMY):
            wait_until(lambda: subprocess.run([SERVER, "health"], capture_output=True, check=False).returncode == 0)
            resumed = len(ask("rooms").splitlines())
            report(f"starting and resuming, {rooms} rooms", (time.monotonic() - start) * 1000, "ms")
            if resumed < rooms:
                raise RuntimeError(f"only {resumed} of {rooms} rooms came back")


def hosting() -> None:
    count_bytes()
    idle_peer, peer = measure_ddnet()
    small_rooms(idle_peer, peer)
    crowd(100, peer)
    crowd(1000, peer)
    crowd_with_churn(peer)
    operating(12)
    operating(125)


def capacity() -> None:
    count_bytes()
    for players in (2000, 3000, 4000):
        crowd(players, None)
