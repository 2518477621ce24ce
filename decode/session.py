"""A model's ONNX file in onnxruntime: from lines to log-probabilities."""

import functools
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from htr.core.checksum import check_onnx
from htr.core.console import log, quoted
from htr.core.errors import HtrError
from htr.core.lines import Line, Pixels
from htr.core.model_info import METADATA_KEY, ModelInfo
from htr.core.native import library_path
from htr.core.pages.cutting import Cut
from htr.core.polarity import is_light_on_dark
from htr.core.posteriors import FrameGeometry, LinePosteriors
from htr.core.preparation import PreparedLine
from htr.decode.devices import CPU_PROVIDER, Device, choose_device, no_cuda_error, old_export_advice
from htr.decode.readings import named

GPU_BATCH_PIXELS = 4_000_000  # padding included
_LOG_FATAL_ONLY = 4  # errors reach us as exceptions; onnxruntime would print them as well


def op_library() -> str | None:
    """Return the path to give `SessionOptions.register_custom_ops_library`, or None if it was not built."""
    path = library_path("htr_ops")
    return str(path) if path else None


@dataclass(frozen=True)
class LineOutput:
    posteriors: LinePosteriors
    pixels: Pixels | None = None  # as the network saw them
    text: str | None = None  # the line's own


class ModelSession:
    """Runs one model file. Any number of threads may call it at once."""

    def __init__(self, path: Path, device: Device = "auto") -> None:
        """Load the file for runs on one thread. Runs on another number open it again, once."""
        self.path, self.content = path, read_model(path)  # kept, since the file may be replaced meanwhile
        wanted = choose_device(device)
        self.device: Device = "cpu"
        self._sessions: dict[int, Any] = {}
        self._lock = threading.Lock()
        session = self._session(1)
        description = session.get_modelmeta().custom_metadata_map.get(METADATA_KEY)
        if description is None:
            raise HtrError(f"{path}: this ONNX file has no '{METADATA_KEY}' metadata. Make the model with htr-export.")
        self.info = ModelInfo.from_json(description, path)
        self._check_interface(session)
        if wanted == "cuda":
            self._move_to_gpu(required=device == "cuda")

    def run_lines(self, lines: Sequence[Line], light_ink: bool | None, threads: int = 1) -> list[LineOutput | HtrError]:
        """Load, prepare and run some lines. One that fails does so alone."""
        images = [self._prepare(line, light_ink) for line in lines]
        results = iter(self.run([image.pixels for image in images if isinstance(image, PreparedLine)], threads))
        return [
            image if isinstance(image, HtrError) else self._output(line, image, next(results))
            for line, image in zip(lines, images, strict=True)
        ]

    def _prepare(self, line: Line, light_ink: bool | None) -> PreparedLine | HtrError:
        steps = self.info.preparation
        try:
            if isinstance(line.load, Cut) and steps.height and line.size:
                cut = functools.partial(line.load.reduced, steps.height, "L" if steps.channels == 1 else "RGB")
                small, factor = cut(invert=bool(light_ink) and not steps.invert)
                if light_ink is None and not steps.invert and is_light_on_dark(small):
                    small, factor = cut(invert=True)
                prepared = steps.apply(small, light_ink=False)
                return PreparedLine(
                    prepared.pixels, prepared.x_origin * factor, prepared.x_scale * factor, line.size[0]
                )
            image = line.load()
            if light_ink and isinstance(image, np.ndarray):  # these skip the preparation
                image = 1 - image
            return steps.apply(image, light_ink)
        except (HtrError, MemoryError) as error:
            return named(line.id, error)

    def _output(self, line: Line, image: PreparedLine, result: NDArray[np.float32] | HtrError) -> LineOutput | HtrError:
        if isinstance(result, HtrError):
            return named(line.id, result)
        origin = image.x_origin + self.info.frame_offset * image.x_scale
        geometry = FrameGeometry(origin, self.info.frame_stride * image.x_scale, image.input_width)
        return LineOutput(LinePosteriors(line.id, result, geometry), image.pixels, line.text)

    def run(self, lines: Sequence[Pixels], threads: int = 1) -> list[NDArray[np.float32] | HtrError]:
        """Return each line's (frames, classes) natural-log probabilities, or why it alone failed."""
        session = self._session(threads)
        results: dict[int, NDArray[np.float32] | HtrError] = {}
        for batch in batches_by_width(lines, GPU_BATCH_PIXELS if self.device == "cuda" else 0):
            results.update(zip(batch, self._run_batch(session, [lines[number] for number in batch]), strict=True))
        return [results[number] for number in range(len(lines))]

    def _run_batch(self, session: Any, lines: Sequence[Pixels]) -> list[NDArray[np.float32] | HtrError]:
        sizes = np.array([line.shape[1:] for line in lines], dtype=np.int64)
        image = np.ones((len(lines), len(lines[0]), *sizes.max(axis=0)), dtype=np.float32)
        for padded, line in zip(image, lines, strict=True):
            padded[:, : line.shape[1], : line.shape[2]] = line
        try:
            log_probs, lengths = session.run(["log_probs", "lengths"], {"image": image, "sizes": sizes})
        except Exception as error:  # onnxruntime's errors share no base class
            if len(lines) == 1:
                return [HtrError(f"the network failed on {sizes[0, 1]} x {sizes[0, 0]} pixels ({error})")]
            half = len(lines) // 2  # most likely the GPU's memory ran out
            return self._run_batch(session, lines[:half]) + self._run_batch(session, lines[half:])
        return [rows[:length].copy() for rows, length in zip(log_probs, lengths, strict=True)]

    def _session(self, threads: int) -> Any:
        if self.device == "cuda":
            threads = 1
        with self._lock:
            if threads not in self._sessions:
                self._sessions[threads] = open_on_cpu(self.path, threads, self.content)
            return self._sessions[threads]

    def _move_to_gpu(self, required: bool) -> None:
        from htr.decode.gpu import GpuError, OldExportError, open_gpu_session

        try:
            session = open_gpu_session(functools.partial(_open_session, self.content, 1), self.info)
        except OldExportError as error:
            if required:
                raise HtrError(old_export_advice(self.path)) from error
            log.warning("%s Until then the CPU is used.", old_export_advice(self.path))
        except GpuError as error:
            if required:
                raise no_cuda_error(str(error)) from error
            log.warning("onnxruntime-gpu found no usable GPU, so the CPU is used: %s", error)
        else:
            self.device, self._sessions = "cuda", {1: session}

    def _check_interface(self, session: Any) -> None:
        inputs = {node.name for node in session.get_inputs()}
        outputs = {node.name: node.shape for node in session.get_outputs()}
        if inputs == {"pixels"}:
            raise HtrError(
                f"{self.path}: this is a --raw file, which is for other apps. "
                f"Make the ordinary one with: htr-export {quoted(self.path)} ordinary.onnx"
            )
        if inputs != {"image", "sizes"} or not outputs.keys() >= {"log_probs", "lengths"}:
            raise HtrError(f"{self.path}: its inputs and outputs are not those of htr-export. Export it again.")
        classes = self.info.alphabet.classes
        for width in outputs["log_probs"][-1:]:
            if isinstance(width, int) and width != classes:
                raise HtrError(
                    f"{self.path}: the network has {width} outputs, but its alphabet and the blank make {classes}. "
                    "Export it again with the right alphabet."
                )


def batches_by_width(lines: Sequence[Pixels], max_pixels: int) -> Iterator[list[int]]:
    """Group the numbers of lines of similar width. A padded batch exceeds `max_pixels` only if it is one line."""
    batch: list[int] = []
    tallest = 0
    for number in sorted(range(len(lines)), key=lambda number: lines[number].shape[2]):
        _, height, width = lines[number].shape
        if batch and (len(batch) + 1) * max(tallest, height) * width > max_pixels:
            yield batch
            batch, tallest = [], 0
        batch.append(number)
        tallest = max(tallest, height)
    if batch:
        yield batch


def read_model(path: Path) -> bytes:
    if not path.is_file():
        raise HtrError(f"{path}: there is no such model file. Check the path; 'default' is the bundled model.")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from error
    if content.startswith((b"PK", b"\x89HDF")):
        raise HtrError(
            f"{path}: this is a checkpoint, not an ONNX file. Convert it with: htr-export {quoted(path)} model.onnx"
        )
    check_onnx(content, path)
    return content


def open_on_cpu(path: Path, threads: int, content: bytes | None = None) -> Any:
    """Return an onnxruntime session that has our fast operators. `content` is the file's, if that has been read."""
    content = content or read_model(path)
    if (library := op_library()) is None:
        _say_op_is_missing()
    try:
        return _open_session(content, threads, [CPU_PROVIDER], library)
    except Exception as error:
        raise HtrError(f"{path}: onnxruntime cannot load it ({error}). Copy or export it again.") from error


def _open_session(model: bytes, threads: int, providers: Sequence[Any], library: str | None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = _LOG_FATAL_ONLY
    options.enable_mem_pattern = False  # it keeps a plan for every input shape, without bound
    options.add_session_config_entry("session.force_spinning_stop", "1")  # leave the cores free between runs
    if library:
        options.register_custom_ops_library(library)
    # Its own fallback to the CPU would go unnoticed, and prints to stdout.
    return onnxruntime.InferenceSession(model, options, list(providers), enable_fallback=False)


@functools.cache
def _say_op_is_missing() -> None:
    log.warning(
        "the fast MDLSTM op was not built, so decoding runs on stock onnxruntime: same text, less speed. "
        "To get it, install a C++17 compiler and then mdlstm-htr again."
    )
