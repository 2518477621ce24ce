"""A recipe: the network, how its input is prepared, and how it is trained. docs/recipes.md lists the keys."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PrivateAttr, ValidationError

from htr.core.bundled import bundled_file
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.preparation import Preparation
from htr.core.text import Direction, UnicodeForm
from htr.train.specs import Layers, Table

Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
Data = Annotated[tuple[Path, ...], BeforeValidator(lambda paths: [paths] if isinstance(paths, str) else paths)]


class Training(Table):
    epochs: Count | None = None  # with `minutes` too, the run ends at whichever comes first
    minutes: Positive | None = None
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    batch_lines: Count = 16
    batch_pixels: Count = 600_000
    batching: Literal["buckets", "default", "sorted", "random"] = "buckets"
    optimizer: Literal["muon", "adamw", "nadam"] = "muon"
    learning_rate: Positive = 0.003
    learning_rates: dict[int, Positive] | None = None  # from these epochs on, in place of warm-up and decay
    weight_decay: Annotated[float, Field(ge=0)] = 0.0
    clip: Positive | None = None  # the gradient's largest norm, per label in the batch
    augment: Annotated[float, Field(ge=0, le=2)] = 0.0
    blots: Annotated[float, Field(ge=0, le=0.5)] = 0.0
    loss_limit: Positive | None = None  # nats per label, above which a line counts less: its text may be wrong
    bfloat16: bool = False
    initialization: Literal["default", "returnn"] = "default"
    hold_out: bool = True  # validate on a part of the training lines if there are no others
    patience: Count = 10  # epochs without gain on held-out lines before training stops
    checkpoint_minutes: Positive = 2
    parent_share: Annotated[float, Field(ge=0, lt=1)] = 0.0  # of the weights that a run with `init` delivers
    freeze: tuple[int | str, ...] = ()


class Recipe(Table):
    format_version: Literal[1] = 1
    task: str = "text"
    train: Data = ()
    val: Data = ()
    license: str | None = None
    language_models: tuple[Annotated[str, Field(pattern=r"^[^/\\:]+$")], ...] | None = None  # None: the parent's
    unicode_form: UnicodeForm = "NFC"
    direction: Direction = "ltr"
    preparation: Preparation = Preparation()
    layers: Layers = ()
    training: Training = Training()
    _preparation_keys: tuple[str, ...] = PrivateAttr(())  # those that the file states

    def preparation_from(self, model: Preparation) -> Preparation:
        """Return the preparation for going on from a model. Only a whole network's recipe replaces all of it."""
        if self.layers and "preparation" in self.model_fields_set:
            return self.preparation
        return replace(model, **{key: getattr(self.preparation, key) for key in self._preparation_keys})

    def differences(self, other: "Recipe") -> set[str]:
        """Return the keys, those of `training` among them, whose values differ."""
        mine, theirs = (dict(recipe) | dict(recipe.training) for recipe in (self, other))
        return {key for key in mine if mine[key] != theirs[key]} - {"training"}

    def with_training(self, **changes: Any) -> "Recipe":
        try:
            return self.model_copy(update={"training": Training.model_validate(dict(self.training) | changes)})
        except ValidationError as error:
            raise HtrError(f"{first_problem(error)}. docs/recipes.md lists the keys of [training].") from error

    def with_preparation(self, **changes: Any) -> "Recipe":
        try:
            recipe = self.model_copy(update={"preparation": replace(self.preparation, **changes)})
        except (TypeError, ValueError) as error:
            raise HtrError(f"{error}. docs/recipes.md lists the keys of [preparation].") from error
        recipe._preparation_keys = (*self._preparation_keys, *changes)
        return recipe

    def with_data(self, train: Iterable[Path], val: Iterable[Path]) -> "Recipe":
        """Where no paths are given, the recipe's stay."""
        return self.model_copy(update={"train": tuple(train) or self.train, "val": tuple(val) or self.val})


def load_recipe(name: str | Path) -> Recipe:
    """Read a TOML file, or one of the recipes in the package by its name."""
    bundled = {path.stem: path for path in bundled_file("recipes").glob("*.toml")}
    path = bundled.get(str(name), Path(name))
    if not path.is_file():
        raise HtrError(f"{name}: no such recipe. Give a TOML file or one of: {', '.join(sorted(bundled))}.")
    try:
        table = tomllib.loads("\n".join(text_lines(path)))
        recipe = Recipe.model_validate(table)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise HtrError(f"{path}: this is not valid TOML ({error}). docs/recipes.md has an example.") from error
    except ValidationError as error:
        raise HtrError(f"{path}: {first_problem(error)}. docs/recipes.md lists the keys.") from error
    recipe._preparation_keys = tuple(table.get("preparation", ()))
    return recipe.with_data((path.parent / data for data in recipe.train), (path.parent / data for data in recipe.val))


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    unknown = problem["type"] in ("extra_forbidden", "unexpected_keyword_argument")
    return f"{'.'.join(map(str, problem['loc']))}: {'unknown key' if unknown else problem['msg']}"
