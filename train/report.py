"""Lets people watch a run: one self-contained HTML page, and TensorBoard if it is installed."""

import base64
import importlib.util
import io
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np
from PIL import Image

from htr.core.console import log
from htr.core.files import atomic_path
from htr.train.corpus import Sample, as_floats
from htr.train.progress import Record

SAMPLE_READINGS = 8
CHARTS = {
    "Loss, in nats per character": {"train_loss": "training", "val_loss": "validation"},
    "Validation error": {"val_cer": "characters (CER)", "val_wer": "words (WER)"},
}
COLOURS = ("#1f66b3", "#c2570c")
WIDTH, HEIGHT, LEFT, BOTTOM = 460, 240, 44, 24

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta http-equiv="refresh" content="60"><title>Training {name}</title>
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em; color: #222 }}
figure {{ display: inline-block; margin: 0 1em 1em 0 }} svg text {{ font-size: 12px; fill: #555 }}
img {{ max-width: 100%; max-height: 64px }} .line {{ margin: 1.2em 0 }} .line div {{ unicode-bidi: plaintext }}
.truth {{ color: #666 }}
</style>
<h1>Training {name}</h1><p>{status}</p>{charts}{readings}</html>
"""


def write_report(path: Path, history: Sequence[Record], samples: Sequence[Sample], readings: Sequence[str]) -> None:
    last = history[-1]
    status = f"Epoch {last.epoch}, after {last.minutes:.1f} minutes and {last.step} steps."
    if last.val_cer is not None:
        status += f" CER {last.val_cer:.2%}; the best is {min(record.val_cer or 0 for record in history):.2%}."
    shown = range(0, len(samples), max(1, len(samples) // SAMPLE_READINGS))[:SAMPLE_READINGS]
    lines = "".join(_reading(samples[number], readings[number]) for number in shown)
    page = PAGE.format(
        name=escape(path.parent.absolute().name),
        status=status,
        charts="".join(_chart(title, series, history) for title, series in CHARTS.items()),
        readings=f"<h2>Readings, with the true text in grey</h2>{lines}" if lines else "",
    )
    with atomic_path(path) as temporary:
        temporary.write_text(page, encoding="utf-8", errors="replace")


def _reading(sample: Sample, text: str) -> str:
    png = io.BytesIO()
    Image.fromarray((as_floats(sample.load()).mean(0).clip(0, 1) * 255).astype(np.uint8)).save(png, "PNG")
    return (
        f'<div class="line"><img alt="{escape(sample.id)}" src="data:image/png;base64,'
        f'{base64.b64encode(png.getvalue()).decode()}"><div>{escape(text) or "&nbsp;"}</div>'
        f'<div class="truth">{escape(sample.text)}</div></div>'
    )


def _chart(title: str, series: dict[str, str], history: Sequence[Record]) -> str:
    curves = {
        label: [(record.epoch, value) for record in history if (value := getattr(record, key)) is not None]
        for key, label in series.items()
    }
    if not any(curves.values()):
        return ""
    top = max(value for points in curves.values() for _, value in points) or 1
    first, last = history[0].epoch, max(history[-1].epoch, history[0].epoch + 1)

    def x(epoch: float) -> float:
        return round(LEFT + (epoch - first) / (last - first) * (WIDTH - LEFT - 30), 1)

    def y(value: float) -> float:
        return round(HEIGHT - BOTTOM - value / top * (HEIGHT - BOTTOM - 10), 1)

    parts = [
        f'<path d="M{LEFT} {y(value)}H{x(last)}" stroke="#ddd"/><text x="4" y="{y(value) + 4}">{value:.2f}</text>'
        for value in np.linspace(0, top, 5).tolist()
    ]
    parts += [f'<text x="{x(n)}" y="{HEIGHT - 4}" text-anchor="middle">epoch {n}</text>' for n in (first, last)]
    legend = ""
    for (label, points), colour in zip(curves.items(), COLOURS, strict=True):
        line = " ".join(f"{x(epoch)},{y(value)}" for epoch, value in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x(epoch)}" cy="{y(value)}" r="3" fill="{colour}"/>' for epoch, value in points[-1:]]
        legend += f' <span style="color: {colour}">&#9679; {label}</span>' if points else ""
    svg = f'<svg width="{WIDTH}" height="{HEIGHT}" role="img" aria-label="{title}">{"".join(parts)}</svg>'
    return f"<figure><figcaption><b>{title}</b><br>{legend}</figcaption>{svg}</figure>"


def write_tensorboard(folder: Path, record: Record) -> None:
    if importlib.util.find_spec("tensorboard") is None:
        return
    from torch.utils.tensorboard import SummaryWriter

    try:
        with SummaryWriter(str(folder)) as writer:
            for name, value in record.model_dump(exclude={"format_version", "step"}, exclude_none=True).items():
                writer.add_scalar(name, value, record.step)
    except (OSError, UnicodeError) as error:
        log.warning("%s: TensorBoard cannot write here (%s). Training goes on.", folder, error)
