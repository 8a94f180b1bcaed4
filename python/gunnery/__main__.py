"""`python -m gunnery` is the `gunnery` command."""

from . import main

main()
