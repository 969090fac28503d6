"""A report's files."""

import json
from pathlib import Path

from indicmt.errors import IndicMTError
from indicmt.evaluate.report.contents import Contents, as_data
from indicmt.evaluate.report.formats import to_csv, to_latex, to_markdown
from indicmt.evaluate.report.page import to_html
from indicmt.files import replacing

PAGE = "report.html"


def publish(contents: Contents, folder: Path) -> list[Path]:
    """Write every format, and return the paths. Only files of these names are replaced."""
    drawings = [*contents.heat_maps, *(plot for section in contents.sections for plot in section.plots)]
    texts = {
        PAGE: to_html(contents),
        "report.md": to_markdown(contents),
        "report.tex": to_latex(contents),
        "report.json": json.dumps(as_data(contents), ensure_ascii=False, indent=1) + "\n",
        **{f"{table.name}.csv": to_csv(table) for table in contents.tables},
        **{f"{drawing.name}.svg": drawing.svg for drawing in drawings},
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise IndicMTError(f"Cannot make the folder {folder}: {error.strerror}. Give another with -o.") from None
    for name, text in texts.items():
        with replacing(folder / name) as stream:
            stream.write(text)
    return [folder / name for name in texts]
