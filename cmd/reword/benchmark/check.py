"""Times the whole process of `reword check`: beside Vale and write-good, or on ever larger files. compare.py runs it.

Usage: python check.py REWORD ROUNDS peers|scale FILE...
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

MOST_MEGABYTES = 50
MOST_GROWTH = 15  # for ten times the words


class Cost(NamedTuple):
    wall: float  # milliseconds
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.0f} ms, {self.cpu:.0f} ms of CPU, {self.megabytes:.0f} MB"


def run(command: list[str], refused: bool = False) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if refused else None)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    # write-good's status is its number of findings.
    if "write-good" not in command[0] and process.returncode not in ((2,) if refused else (0, 1)):
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    return Cost(1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss * 1024 / 1e6)


def typical(costs: list[Cost]) -> Cost:
    walls, cpus, sizes = zip(*costs, strict=True)
    return Cost(statistics.median(walls), statistics.median(cpus), max(sizes))


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def beside_peers(reword: str, rounds: int, path: Path) -> None:
    settings = path.with_name("vale.ini")
    settings.write_text("[*.md]\nBasedOnStyles = Vale\n")
    ours = {"reword check": [reword, "check"], "reword check --format json": [reword, "check", "--format", "json"]}
    peers = {"Vale": (["vale", "--config", str(settings)], 20), "write-good": (["write-good"], 5)}
    costs: dict[str, list[Cost]] = {name: [] for name in [*ours, *peers]}
    for _ in range(rounds):
        for peer, (command, _) in peers.items():
            if not shutil.which(command[0]):
                sys.exit(f"{command[0]} is not on PATH; see docs/performance.md")
            for name, own in [*ours.items()] * 3:  # short runs vary more
                costs[name].append(run([*own, str(path)]))
            costs[peer].append(run([*command, str(path)]))
    print(f"check, {path.name}")
    for name in ours:
        cost = typical(costs[name])
        print(f"  {name}: {cost}; target under {MOST_MEGABYTES} MB: {verdict(cost.megabytes < MOST_MEGABYTES)}")
    slower = max(typical(costs[name]) for name in ours)
    for peer, (_, target) in peers.items():
        cost = typical(costs[peer])
        ratio = cost.wall / slower.wall
        times = f"{ratio:.1f} times as fast, {cost.cpu / slower.cpu:.1f} by CPU"
        print(f"  {peer}: {cost}; Reword is {times}; target {target}: {verdict(ratio >= target)}", flush=True)


def at_scale(reword: str, rounds: int, paths: list[Path]) -> None:
    paths[0].with_name(".reword.toml").write_text("check-quotes = true\n")
    print("scale")
    for pair in zip(paths[::2], paths[1::2], strict=True):
        small, large = (typical([run([reword, "check", str(path)]) for _ in range(rounds)]) for path in pair)
        growth = max(large.cpu / small.cpu, large.megabytes / small.megabytes)
        print(f"  {pair[0].name}: {small}; {pair[1].name}: {large}; linear: {verdict(growth < MOST_GROWTH)}")
    paths[0].with_name(".reword.toml").unlink()
    refusals = {"too large": ("word ", 4_000_000), "too deep": (">", 1_000_000), "tangled": ("[a](", 250_000)}
    for name, (unit, count) in refusals.items():
        path = paths[0].with_name("refused.md")
        with path.open("w") as out:
            out.writelines(unit * 1000 for _ in range(count // 1000))
        print(f"  refusing a file that is {name}: {run([reword, 'check', str(path)], refused=True)}", flush=True)


def main() -> None:
    reword, rounds, paths = sys.argv[1], int(sys.argv[2]), [Path(name) for name in sys.argv[4:]]
    if sys.argv[3] == "scale":
        at_scale(reword, rounds, paths)
    else:
        for path in paths:
            beside_peers(reword, rounds, path)


if __name__ == "__main__":
    main()
