"""Turns htr-train's options into a job, whether they name data, a recipe or a RETURNN config."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from htr.core.datasets import read_alphabet
from htr.core.errors import HtrError
from htr.train.recipe import load_recipe
from htr.train.returnn import tasks
from htr.train.returnn.config import is_config, read_config
from htr.train.run import Job, run
from htr.train.team import Team

DEFAULT_EPOCHS = 30
TRAINING_OPTIONS = ("val", "out", "epochs", "minutes", "init", "alphabet")


def run_options(options: Namespace, team: Team) -> int:
    """Return the exit code."""
    configs = [path for path in options.data if path.suffix.lower() == ".toml" or is_config(path)]
    if configs and (len(options.data) > 1 or options.net):
        raise HtrError(f"{configs[0]} is a config, so it stands alone. For a recipe with other data, use --net FILE.")
    if not configs or configs[0].suffix.lower() == ".toml":
        recipe = load_recipe(configs[0] if configs else options.net or ("fine-tune" if options.init else "small"))
        if options.data and not configs:
            recipe = recipe.model_copy(update={"train": tuple(options.data)})
        names_recipe = bool(configs or options.net)
        job = Job(recipe, options.out or Path("run"), resume=options.resume, names_recipe=names_recipe)
        return run(_with_options(job, options), team)
    config = read_config(configs[0])
    if config.task == "forward":
        if given := [f"--{name}" for name in TRAINING_OPTIONS if getattr(options, name) is not None]:
            raise HtrError(f"{configs[0]} forwards, so it takes no {', '.join(given)}. Edit the config instead.")
        return tasks.forward(config, configs[0], team)
    return run(_with_options(tasks.training_job(config, configs[0], options.out, options.resume), options), team)


def _with_options(job: Job, options: Namespace) -> Job:
    """Let the command line overrule the recipe."""
    recipe = job.recipe
    if options.val:
        recipe = recipe.model_copy(update={"val": tuple(options.val)})
    if options.seed is not None:
        recipe = recipe.with_training(seed=options.seed)
    if new_length := bool(options.epochs or options.minutes):
        recipe = recipe.with_training(epochs=options.epochs, minutes=options.minutes)
    elif not (recipe.training.epochs or recipe.training.minutes):
        recipe = recipe.with_training(epochs=DEFAULT_EPOCHS)
    return replace(
        job,
        recipe=recipe,
        init=options.init or job.init,
        alphabet=read_alphabet(options.alphabet) if options.alphabet else job.alphabet,
        new_length=new_length or job.new_length,
    )
