"""A report as one HTML page, which needs no other file and no script."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from indicmt.evaluate.report.document import Document
from indicmt.evaluate.report.svg import shade
from indicmt.evaluate.report.table import group_starts


def to_html(document: Document) -> str:
    """The page of a study ends with its examples."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = files("indicmt.evaluate.report").joinpath("data/page.html").read_text(encoding="utf-8")
    functions = {"shade": shade, "group_starts": group_starts}
    return environment.from_string(template, functions).render(vars(document)) + "\n"
