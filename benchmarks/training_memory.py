"""Peak memory of htr-train: on data of IAM's size, with ten times the lines, and from the first epoch to the tenth.

python benchmarks/training_memory.py ../shared/handwriting/train.tsv
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from iam_sized import IAM_LINES, write_iam_sized
from timing import hardware

from htr.core.datasets import read_lines

CONFIG_REAL = Path(__file__).resolve().parents[1] / "tests/golden/returnn/configs/config_real"

# htr-train itself, told to stop after a number of steps and to print its peak memory in MB then and after each epoch.
WATCHED = """
import os, resource, signal, sys
from htr.train.cli import main
from htr.train.loop import Trainer

def watch(name, last_step):
    method = getattr(Trainer, name)
    def watched(trainer, *arguments):
        method(trainer, *arguments)
        if last_step in (None, trainer.progress.step):
            print("peak", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
        if last_step == trainer.progress.step:
            os.kill(os.getpid(), signal.SIGTERM)
    setattr(Trainer, name, watched)

watch("_count", int(sys.argv.pop(1)))
watch("_close_epoch", None)
main()
"""


def peaks(folder: Path, steps: int, *arguments: object) -> list[float]:
    command = [sys.executable, "-c", WATCHED, str(steps), *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, 143):
        sys.exit(done.stderr)
    return [float(line.split()[1]) for line in done.stdout.splitlines() if line.startswith("peak")]


def config_real(work: Path, lines: int) -> float:
    features = work / "features/raw"
    features.mkdir(parents=True, exist_ok=True)
    # The first file is always the same, so that the steps are too and only the number of lines differs.
    counts = {"train.1": IAM_LINES // 2, "train.2": lines - IAM_LINES // 2, "train_valid": 616}
    for seed, (name, count) in enumerate(counts.items()):
        write_iam_sized(features / f"{name}.h5", count, seed)
    return peaks(work, 30, CONFIG_REAL)[0]


def small(work: Path, rows: list[str], steps: int, epochs: int) -> list[float]:
    (work / "lines.tsv").write_text("".join(rows), encoding="utf-8")
    (work / "val.tsv").write_text("".join(rows[:20]), encoding="utf-8")
    shutil.rmtree(work / "run", ignore_errors=True)
    return peaks(work, steps, "lines.tsv", "--val", "val.tsv", "--epochs", epochs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="real line images, for the `small` network")
    data = parser.parse_args().data.absolute()
    rows = [f"{line.id}\t{line.text}\n" for line in read_lines([data], transcribed=True)][::20]
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        once, tenfold = config_real(work, IAM_LINES), config_real(work, 10 * IAM_LINES)
        print(f"config_real, 30 steps: {once:.0f} MB; ten times the lines: {tenfold:.0f} MB ({tenfold / once:.2f}x)")
        epochs, [tenfold] = small(work, rows, -1, 10), small(work, 10 * rows, -1, 1)
        print(f"small, {len(rows)} lines: {epochs[0]:.0f} MB in the first epoch")
        print(f"by the tenth: {epochs[-1] / epochs[0]:.2f}x; with ten times the lines: {tenfold / epochs[0]:.2f}x")


if __name__ == "__main__":
    main()
