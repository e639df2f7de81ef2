"""`python -m perpend` is the `perpend` command."""

from perpend.cli import main

if __name__ == "__main__":
    main()
