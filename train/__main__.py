"""For launchers that take a module: torchrun -m htr.train DATA..."""

from htr.train.cli import main

if __name__ == "__main__":
    main()
