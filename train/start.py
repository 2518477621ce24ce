"""What a run starts from: its lines and its network."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from htr.core.alphabet import Alphabet, describe_characters
from htr.core.console import log
from htr.core.datasets import read_lines, stored_alphabet
from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.text import as_displayed
from htr.train.corpus import Sample, target_of
from htr.train.models import load_model
from htr.train.network import Network
from htr.train.recipe import Recipe
from htr.train.returnn.network import initialize_like_returnn

HELD_OUT_SHARE, MAX_HELD_OUT = 0.1, 500


def read_data(recipe: Recipe) -> tuple[list[Line], list[Line]]:
    """Return the training and the validation lines, holding some out if the recipe names none."""
    train = list(read_lines(recipe.train, transcribed=True))
    if recipe.val or not recipe.training.hold_out:
        return train, list(read_lines(recipe.val, transcribed=True)) if recipe.val else []
    readable = [number for number, line in enumerate(train) if line.text and not line.problem]
    count = min(round(len(readable) * HELD_OUT_SHARE), MAX_HELD_OUT)
    held = set(np.random.default_rng(recipe.training.seed).permutation(readable)[:count].tolist())
    if held:
        log.info("No --val was given, so %d of the %d lines are held out to validate on.", count, len(train))
    elif readable:
        log.warning("%d lines are too few to hold any out, so nothing shows whether training helps.", len(readable))
    return [line for number, line in enumerate(train) if number not in held], [train[number] for number in sorted(held)]


def starting_network(
    recipe: Recipe, lines: Sequence[Line], init: str | Path | None, alphabet: Alphabet | None
) -> Network:
    """Make the recipe's network, or load `init` and add the characters that are new to it."""
    torch.manual_seed(recipe.training.seed)
    stored = alphabet or stored_alphabet(recipe.train)
    if init is None:
        network = _create(recipe, stored or _alphabet_of(lines, recipe))
        if recipe.training.initialization == "returnn":
            initialize_like_returnn(network)
    else:
        network = _adapt(load_model(init, stored), recipe, init)
        if alphabet and alphabet != network.info.alphabet:
            log.warning("%s has an alphabet of its own, which is used in place of the one given.", init)
    known = network.info.alphabet
    if new := {label for line in lines for label in target_of(line, network.info) if label not in known.index}:
        network.extend_alphabet(Alphabet(known.labels + tuple(sorted(new))))
        log.info("New to the model: %s", " ".join(map(repr, sorted(new))))
    network.info = replace(network.info, license=recipe.license or network.info.license)
    return network


def _create(recipe: Recipe, alphabet: Alphabet) -> Network:
    if not recipe.layers:
        raise HtrError("the recipe lists no layers. Add them, or start from a model with --init.")
    return Network.create(recipe.layers, alphabet, recipe.preparation, recipe.unicode_form, recipe.direction)


def _alphabet_of(lines: Sequence[Line], recipe: Recipe) -> Alphabet:
    readable = [line for line in lines if not line.problem]
    if not any(line.text for line in readable):
        cause = next((line.problem for line in lines if line.problem), "every transcription is empty.")
        raise HtrError(f"there is no line to learn from: {cause}")
    if all(line.labels is not None for line in readable):
        return Alphabet(tuple(sorted({label for line in readable for label in line.labels or ()})))
    texts = (as_displayed(line.text or "", recipe.unicode_form, recipe.direction) for line in readable)
    return Alphabet.from_texts(texts)


def _adapt(model: Network, recipe: Recipe, origin: str | Path) -> Network:
    """Apply what the recipe states to a loaded model. The layers may differ in what has no weights, such as dropout."""
    stated = {key: getattr(recipe, key) for key in {"unicode_form", "direction"} & recipe.model_fields_set}
    info = replace(model.info, preparation=recipe.preparation_from(model.info.preparation), **stated)
    network = Network.create(recipe.layers, info.alphabet, info.preparation) if recipe.layers else Network(info)
    if [value.shape for value in network.parameters()] != [value.shape for value in model.parameters()]:
        raise HtrError(f"{origin}: its layers are not the recipe's. Leave out --net, or the recipe's layers.")
    network.load_state_dict(dict(zip(network.state_dict(), model.state_dict().values(), strict=True)))
    built = network.info
    network.info = replace(info, layers=built.layers, frame_stride=built.frame_stride, frame_offset=built.frame_offset)
    return network


def report_unknown_characters(lines: Sequence[Line], network: Network) -> None:
    known = network.info.alphabet.index
    if unknown := {
        char for line in lines for label in target_of(line, network.info) if label not in known for char in label
    }:
        log.warning("Only the validation text has these, which count as errors: %s", describe_characters(unknown))


def report_unprepared_lines(lines: Sequence[Line], network: Network) -> None:
    preparation = network.info.preparation
    if (preparation.height or preparation.crop) and any(line.ready for line in lines):
        log.warning(
            "RETURNN's feature files are fed at their own size, but this model scales images, so it will read those "
            "badly. Train on the images, or use --net iam."
        )


def data_hash(*sets: Sequence[Sample]) -> str:
    """Tell one data set from another by its texts and sizes, so that it may move between runs."""
    digest = hashlib.sha256()
    for samples in sets:
        for sample in samples:
            digest.update(f"{sample.text}\t{sample.height}\t{sample.width}\n".encode(errors="replace"))
        digest.update(b"\0")
    return digest.hexdigest()
