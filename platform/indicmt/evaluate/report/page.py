"""A report as one HTML page, which needs no other file and no script."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from indicmt.evaluate.report.contents import TITLE, Contents
from indicmt.evaluate.report.svg import shade
from indicmt.evaluate.report.table import group_starts


def to_html(contents: Contents) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = files("indicmt.evaluate.report").joinpath("data/page.html").read_text(encoding="utf-8")
    functions = {"shade": shade, "group_starts": group_starts}
    return environment.from_string(template, functions).render(contents._asdict(), title=TITLE) + "\n"
