"""`indicmt moses decode`."""

import sys
import time

import click

from indicmt.cli import options
from indicmt.files import arriving_lines


@click.command("decode", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", metavar="-f moses.ini [FLAG]...", nargs=-1, type=click.UNPROCESSED)
def decode(arguments: tuple[str, ...]) -> None:
    """Translate tokenised text with a Moses model, as Moses does.

    \b
    -f FILE                          the model's moses.ini
    -i FILE                          the input (default: standard input)
    -threads N|all
    -search-algorithm 0|1|3          1 is cube pruning, and 3 the chart search
    -cube-pruning-pop-limit N        their beam
    -s N                             the stack size of algorithm 0
    -dl N                            the distortion limit
    -n-best-list FILE N [distinct]
    -v 0                             no times on standard error
    """
    from indicmt.moses.decoding import MosesDecoder, search_settings
    from indicmt.moses.flags import parse_flags
    from indicmt.moses.model import read_model

    start = time.perf_counter()
    flags = parse_flags(arguments)
    config, nbest = flags.config, flags.nbest
    settings = search_settings(config)
    with (
        click.open_file(flags.input_file, "rb") as source,
        options.open_output(nbest.path if nbest else None) as listing,
    ):
        decoder = MosesDecoder(read_model(config), settings, nbest, config.threads)
        loaded = time.perf_counter()
        for lines in arriving_lines(source, "standard input" if flags.input_file == "-" else flags.input_file):
            for translation, entries in decoder.decode(lines):
                listing.writelines(f"{entry}\n" for entry in entries)
                if not nbest or nbest.path != "-":  # a list on standard output replaces the translations
                    sys.stdout.write(f"{translation}\n")
            sys.stdout.flush()
    if flags.verbose:
        click.echo(f"Loading took {loaded - start:.3f} s\nDecoding took {time.perf_counter() - loaded:.3f} s", err=True)
