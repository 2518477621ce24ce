"""What the benchmarks share: running commands, fair timing of rivals, and the name of the machine."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from htr.core.cpus import available_cpus

SGEMM_SIDE = 2048
SGEMM_FLOP = 2 * SGEMM_SIDE**3


def output_of(*words: object, notices: bool = False, **environment: str) -> str:
    """Run a command. Without `notices`, its stderr is shown only if it fails."""
    pipes = {"stdout": subprocess.PIPE, "stderr": None if notices else subprocess.PIPE}
    done = subprocess.run(list(map(str, words)), encoding="utf-8", env=os.environ | environment, **pipes)
    if done.returncode:
        sys.exit(f"{done.stderr or ''}{words[0]} failed")
    return done.stdout


def sgemm(threads: int) -> Callable[[], object]:
    """Return the yardstick: torch's product of two square float32 matrices."""
    import torch

    matrix = torch.rand(SGEMM_SIDE, SGEMM_SIDE)
    result = torch.empty_like(matrix)

    def multiply() -> None:
        torch.set_num_threads(threads)
        torch.mm(matrix, matrix, out=result)

    return multiply


def cpu_seconds() -> float:
    """Return the CPU time of this process and of the commands that it has run."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def median_seconds(
    jobs: Mapping[str, Callable[[], object]], rounds: int = 5, clock: Callable[[], float] = time.perf_counter
) -> dict[str, float]:
    """Time the jobs in turns, after one warm-up each, so that a drift in the machine's speed touches all alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, job in jobs.items():
            start = clock()
            job()
            times[name].append(clock() - start)
    return {name: statistics.median(values[1:]) for name, values in times.items()}


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.processor()}, {available_cpus()} cores, {platform.system()}"
