"""Read one line greedily with onnxruntime, numpy and Pillow alone. MODEL comes from htr-export --raw.

python examples/onnxruntime_only.py MODEL IMAGE
"""

import json
import os
import sys
import unicodedata
from itertools import groupby

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # before onnxruntime loads, or it reports to Microsoft

import numpy as np
import onnxruntime
from PIL import Image, ImageOps


def grey_on_white(path: str) -> np.ndarray:
    image = ImageOps.exif_transpose(Image.open(path))
    if image.mode.startswith("I;16"):
        return (np.asarray(image) / 257).round().astype(np.uint8)
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L"))


def read_line(model: str, image: str) -> str:
    session = onnxruntime.InferenceSession(model, providers=["CPUExecutionProvider"])
    if session.get_inputs()[0].name != "pixels":
        sys.exit(f"{model} takes prepared lines. Convert it with: htr-export MODEL raw.onnx --raw")
    alphabet = json.loads(session.get_modelmeta().custom_metadata_map["htr"])["alphabet"]
    [log_probs] = session.run(["log_probs"], {"pixels": grey_on_white(image)})
    # Take each frame's best class, merge repeats, and drop the blank, which is the last class.
    text = "".join(alphabet[best] for best, _ in groupby(log_probs.argmax(axis=1)) if best < len(alphabet))
    return unicodedata.normalize("NFC", " ".join((text if " " in alphabet else text.replace("|", " ")).split()))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.stdout.reconfigure(encoding="utf-8")
    print(read_line(*sys.argv[1:]))
