"""`python -m indicmt`."""

from indicmt.cli.main import main

if __name__ == "__main__":
    main(prog_name="indicmt")
