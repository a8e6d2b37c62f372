"""The real server on loopback: what requests cost, and how it holds up under load."""

import itertools
import multiprocessing
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from http.client import HTTPConnection
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import quote

import psutil

from benchmarks import records

CROWD, CROWD_SECONDS = 50, 60
HEAVY_CLIENTS, HEAVY_SECONDS = 8, 15


class Request(NamedTuple):
    path: str
    body: bytes | None = None
    content_type: str = "application/x-www-form-urlencoded"


HEALTH = Request("/healthz")
ROLL = Request("/en/", b"dice=2&sides=6&modifier=3")
PAGE = Request("/en/?dice=2&sides=6&modifier=3")


def new_page(number: int) -> Request:
    return Request(f"/en/?dice=2&sides=6&modifier={number + 4}")


def usual(number: int) -> Request:
    return PAGE if number % 5 == 0 else ROLL


def all_different(number: int) -> Request:
    roll = quote(f"{number % 7 + 1}d{number % 11 + 2}{('', 'kh2', 'ro1')[number % 3]}+{number}")
    return Request(f"/fi/?roll={roll}") if number % 2 else Request("/en/", f"roll={roll}".encode())


def heavy_odds(number: int) -> Request:
    rolls = ("1000d200", "50d1000dl1", "1d1000000", "900d20!kh400", "1000d1000000kh500")
    return Request(f"/en/?roll={quote(f'{rolls[number % len(rolls)]}+{number}')}")


@cache
def _largest_upload() -> bytes:
    return records.upload(records.largest_file())


def heavy_uploads(_: int) -> Request:
    return Request("/en/quests/", _largest_upload(), records.CONTENT_TYPE)


def send(connection: HTTPConnection, request: Request) -> tuple[int, float]:
    headers = {"Accept-Encoding": "gzip"}
    if request.body:
        headers |= {"Content-Type": request.content_type, "HX-Request": "true"}
    start = time.perf_counter()
    connection.request("POST" if request.body else "GET", request.path, request.body, headers)
    response = connection.getresponse()
    response.read()
    return response.status, time.perf_counter() - start


def crowd(port: int, kind: Callable[[int], Request], clients: int, seconds: float) -> Counter[int]:
    """Each client asks again the moment it is answered. Gives the count of each status."""
    numbers, end = itertools.count(), time.monotonic() + seconds

    def client(_: int) -> Counter[int]:
        statuses: Counter[int] = Counter()
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            while time.monotonic() < end:
                statuses[send(connection, kind(next(numbers)))[0]] += 1
        return statuses

    with ThreadPoolExecutor(clients) as threads:
        return sum(threads.map(client, range(clients)), Counter())


@contextmanager
def server() -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "dicecalc.cli", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().rstrip("/\n").rpartition(":")[2])
            time.sleep(2)  # The worker is still starting.
            yield port, psutil.Process(process.pid)
        finally:
            process.terminate()


def megabytes(process: psutil.Process) -> str:
    return f"{sum(each.memory_info().rss for each in [process, *process.children()]) / 2**20:.0f}"


def costs(port: int) -> None:
    kinds: dict[str, Callable[[int], Request]] = {
        "`/healthz`": lambda _: HEALTH,
        "A 2d6+3 roll": lambda _: ROLL,
        "The full page": lambda _: PAGE,
        "The full page, new settings each time": new_page,
    }
    times: dict[str, list[float]] = {name: [] for name in kinds}
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for turn, (name, kind) in itertools.product(range(10), kinds.items()):
            times[name] += (send(connection, kind(100 * turn + each))[1] for each in range(100))
    health = median(times["`/healthz`"])
    print("| Request | Median | ÷ `/healthz` |\n|---|--:|--:|")
    for name, seconds in times.items():
        print(f"| {name} | {median(seconds) * 1000:.2f} ms | {median(seconds) / health:.1f}× |")


def endurance(port: int, process: psutil.Process) -> None:
    print(f"\n| {CROWD} clients for {CROWD_SECONDS} s | Statuses | MB every 10 s |\n|---|---|---|")
    for name, kind in (("Rolls and pages", usual), ("Every roll different", all_different)):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            statuses = pool.apply_async(crowd, (port, kind, CROWD, CROWD_SECONDS))
            memory = []
            for _ in range(CROWD_SECONDS // 10):
                time.sleep(10)
                memory.append(megabytes(process))
            print(f"| {name} | {dict(statuses.get())} | {', '.join(memory)} |", flush=True)


def _paced_rolls(port: int, seconds: float) -> list[float]:
    times, end = [], time.monotonic() + seconds
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        while time.monotonic() < end:
            status, took = send(connection, ROLL)
            assert status == 200
            times.append(took)
            time.sleep(0.01)
    return times


def fairness(port: int) -> None:
    idle = median(_paced_rolls(port, 3))
    print(f"\nAn ordinary roll every 10 ms; idle median {idle * 1000:.2f} ms.\n")
    print(f"| While {HEAVY_CLIENTS} clients send | Their statuses | 95th percentile | ÷ idle |")
    print("|---|---|--:|--:|")
    for name, kind in (("The heaviest odds", heavy_odds), ("The largest uploads", heavy_uploads)):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(kind, (0,))
            statuses = pool.apply_async(crowd, (port, kind, HEAVY_CLIENTS, HEAVY_SECONDS))
            slow = quantiles(_paced_rolls(port, HEAVY_SECONDS), n=20)[-1]
            print(
                f"| {name} | {dict(statuses.get())} | {slow * 1000:.2f} ms | {slow / idle:.1f}× |"
            )


def main() -> None:
    with server() as (port, process):
        costs(port)
        endurance(port, process)
        fairness(port)
