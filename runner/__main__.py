"""`python -m stochcheck` is the `stochcheck` command."""

from stochcheck.cli import main

if __name__ == "__main__":
    main()
