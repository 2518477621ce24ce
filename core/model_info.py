"""Everything about a model but its weights, as stored in checkpoints and in the ONNX file's metadata."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from htr.core.alphabet import Alphabet
from htr.core.bundled import DEFAULT
from htr.core.errors import HtrError
from htr.core.preparation import Preparation
from htr.core.text import Direction, UnicodeForm, as_displayed, normalize, reorder

FORMAT_VERSION = 2
METADATA_KEY = "htr"

# Version 1 frames by ink, and names no language models.
# Fine-tuning kept the bundled model's licence, unless told not to, and its labels.
_FIRST_LICENSE = "in MODEL_CARD.md of mdlstm-htr"
_FIRST_LAST_LABELS = "£«°»ÀÇÈÉÊàáâäçèéêëíîïñóôöùûüÿœ"


@dataclass(frozen=True)
class ModelInfo:
    alphabet: Alphabet
    preparation: Preparation
    layers: tuple[Mapping[str, Any], ...]
    frame_stride: int  # frame t covers `frame_stride` prepared columns from `frame_offset + t * frame_stride`
    frame_offset: float = 0.0
    priors: tuple[float, ...] | None = None  # each class's share of the training frames, blank last
    unicode_form: UnicodeForm = "NFC"
    direction: Direction = "ltr"
    license: str | None = None
    language_models: tuple[str, ...] = ()  # "default" for the bundled ones, or files beside the model
    checksum: str | None = None  # of the weights, once they are exported

    @property
    def fingerprint(self) -> str:
        """Tells this model from any other, whatever its file is called. Posterior files hold it too."""
        return hashlib.sha256(json.dumps([self.alphabet.labels, self.priors, self.checksum]).encode()).hexdigest()[:16]

    def to_display(self, text: str) -> str:
        """Spell a transcription as the network writes it."""
        return as_displayed(text, self.unicode_form, self.direction)

    def to_logical(self, text: str) -> str:
        """Turn what the network wrote into NFC text in reading order."""
        return normalize(reorder(text, self.direction))

    def to_json(self) -> str:
        fields = asdict(self) | {"alphabet": self.alphabet.labels, "blank": self.alphabet.blank}
        return json.dumps({"format_version": FORMAT_VERSION} | fields, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str, origin: Path) -> "ModelInfo":
        """Parse `to_json`'s text; `origin` is the file to name in errors."""
        try:
            fields = json.loads(text)
            version = fields.pop("format_version")
            if version > FORMAT_VERSION:
                raise HtrError(f"its format is version {version}, newer than this release reads. Upgrade mdlstm-htr.")
            alphabet = Alphabet(tuple(fields.pop("alphabet")))
            blank, priors = fields.pop("blank"), fields.pop("priors")
            if blank != alphabet.blank or (priors and len(priors) != alphabet.classes):
                raise ValueError("the blank or the priors do not fit the alphabet")
            if version == 1 and _descends_from_bundled(alphabet, fields.get("license")):
                fields["language_models"] = [DEFAULT]
            language_models = fields.pop("language_models", [])
            if not isinstance(language_models, list) or not all(map(_is_file_name, language_models)):
                raise ValueError("its language models must be a list of file names, without folders")
            return cls(
                alphabet=alphabet,
                preparation=Preparation(**{"frame_by": "ink"} | fields.pop("preparation")),
                layers=tuple(fields.pop("layers")),
                priors=tuple(priors) if priors else None,
                language_models=tuple(language_models),
                **{name: value for name, value in fields.items() if name in cls.__dataclass_fields__},
            )
        except HtrError as error:
            raise HtrError(f"{origin}: {error}") from error
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise HtrError(f"{origin}: the model's description is damaged ({error}). Export it again.") from error


def _descends_from_bundled(alphabet: Alphabet, terms: str | None) -> bool:
    return _FIRST_LICENSE in (terms or "") or _FIRST_LAST_LABELS in "".join(alphabet.labels)


def _is_file_name(name: object) -> bool:
    return isinstance(name, str) and bool(name) and PureWindowsPath(name).name == name  # which knows both slashes
