"""`python -m htr.adapt` is htr-adapt."""

from htr.adapt.cli import main

if __name__ == "__main__":
    main()
