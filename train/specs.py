"""The layers a network can list. docs/recipes.md describes each."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

Width = Annotated[int, Field(ge=1, le=4096)]
Side = Annotated[int, Field(ge=1, le=16)]


class Table(BaseModel):
    """A table of a config file: unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class InvertSpec(Table):
    type: Literal["invert"] = "invert"


class StandardizeSpec(Table):
    type: Literal["standardize"] = "standardize"


class NormSpec(Table):
    type: Literal["norm"] = "norm"


class DropoutSpec(Table):
    type: Literal["dropout"] = "dropout"
    rate: Annotated[float, Field(ge=0, lt=1)]
    per: Literal["batch", "line", "column"] = "line"


class ConvSpec(Table):
    type: Literal["conv"] = "conv"
    features: Width
    filter: tuple[Side, Side] = (3, 3)
    pad: tuple[Annotated[int, Field(ge=0)], Annotated[int, Field(ge=0)]] = (0, 0)
    pool: tuple[Side, Side] = (1, 1)
    activation: Literal["identity", "relu", "tanh", "sigmoid"] = "identity"

    @model_validator(mode="after")
    def _check_pad(self) -> "ConvSpec":
        if any(2 * pad >= size for pad, size in zip(self.pad, self.filter, strict=True)):
            raise ValueError("pad must be under half the filter")
        return self


class MdlstmSpec(Table):
    type: Literal["mdlstm"] = "mdlstm"
    hidden: Width
    concat: bool = False
    vertical_share: Annotated[float, Field(gt=0, lt=1)] = 0.5


class ResidualSpec(Table):
    type: Literal["residual"] = "residual"
    layers: "Layers"


LayerSpec = InvertSpec | StandardizeSpec | NormSpec | DropoutSpec | ConvSpec | MdlstmSpec | ResidualSpec
Layers = Annotated[tuple[Annotated[LayerSpec, Field(discriminator="type")], ...], Field(max_length=200)]
ResidualSpec.model_rebuild()
LAYERS: TypeAdapter[tuple[LayerSpec, ...]] = TypeAdapter(Layers)
