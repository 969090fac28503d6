"""`indicmt score`."""

import json
from pathlib import Path

import click

from indicmt.errors import IndicMTError
from indicmt.evaluate.metrics import METRICS, score
from indicmt.evaluate.tokenizers import FOLDING, indic_nlp
from indicmt.files import decode_lines, read_lines

TITLES = {"bleu": "BLEU", "chrf++": "chrF++", "ter": "TER"}


@click.command("score")
@click.argument("hypothesis", metavar="HYP", type=click.Path(allow_dash=True))
@click.argument("references", metavar="REF...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--lang", metavar="LANG", help="The language of the translations.")
@click.option(
    "--metric", "metrics", type=click.Choice(METRICS), multiple=True, help="Only this metric; may be repeated."
)
@click.option(
    "--tokenize",
    type=click.Choice(["fold", "indic-nlp"]),
    default="fold",
    show_default=True,
    help="fold ignores case, spacing and rival encodings; indic-nlp is usual in published work, and needs --lang.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@click.pass_obj
def command(
    workspace: Path,
    hypothesis: str,
    references: tuple[Path, ...],
    lang: str | None,
    metrics: tuple[str, ...],
    tokenize: str,
    as_json: bool,
) -> None:
    """Score translations with BLEU, chrF++ and TER.

    HYP holds the translations (- for standard input), and each REF a reference for every line, all as plain text.
    """
    language = None if lang is None else _language_code(workspace, lang)
    tokenizer = FOLDING
    if tokenize == "indic-nlp":
        if language is None:
            raise IndicMTError("--tokenize indic-nlp depends on the language. Give it with --lang.")
        tokenizer = indic_nlp(language)
    output, gold = _read(hypothesis, references)
    if as_json:
        scores = score(output, gold, metrics or METRICS, tokenizer)
        results = {name: {"value": round(value, 2), "signature": signed} for name, (value, signed) in scores.items()}
        click.echo(json.dumps({"language": language, "lines": len(output), "scores": results}))
        return
    for name in metrics or METRICS:  # one at a time, as TER takes far longer than the others
        value, signature = score(output, gold, [name], tokenizer)[name]
        click.echo(f"{TITLES[name]:<6} {value:6.2f}  {f'lang:{language}|' if language else ''}{signature}")


def _language_code(workspace: Path, name: str) -> str:
    from indicmt.pipeline.registry import Registry

    return Registry(workspace).language(name).code


def _read(hypothesis: str, references: tuple[Path, ...]) -> tuple[list[str], list[list[str]]]:
    gold = [read_lines(path) for path in references]
    if hypothesis == "-":
        name = "standard input"
        output = list(decode_lines(click.open_file("-", "rb"), name))
    else:
        name, output = hypothesis, read_lines(Path(hypothesis))
    if not output:
        raise IndicMTError(f"Nothing to score: {name} is empty. Give one translation a line.")
    for path, lines in zip(references, gold, strict=True):
        if not any(map(str.strip, lines)):
            raise IndicMTError(f"Nothing to score against: {path} is empty. Give one reference a line.")
        if len(lines) != len(output):
            raise IndicMTError(
                f"Unequal numbers of lines: {len(output)} in {name}, {len(lines)} in {path}. "
                "Each reference file needs one line for each translation."
            )
    return output, gold
