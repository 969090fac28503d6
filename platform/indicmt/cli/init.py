"""`indicmt init`: the folders of a workspace, with examples to start from."""

from pathlib import Path

import click

FOLDERS = ("models", "corpora", "reports", "pairs", "configs")

# Every line is a comment, so a new workspace behaves as an empty folder does. Lines to switch on start with "# ".
EXAMPLES = {
    "pairs/languages.yaml": """\
## Languages of your own, or changes to those that `indicmt pairs` lists.
# lus:
#   name: Mizo
#   own_name: Mizo ṭawng
#   aliases: [Lushai]
#   script: Latn
#   family: sino-tibetan
#   sentence_marks: ".?!"
""",
    "pairs/families.yaml": """\
## The default system, by source family and then target family. `any` fits every family.
# germanic:
#   dravidian: phrase
""",
    "pairs/en-bho.yaml": """\
## What one pair has of its own. Name such a file for its pair.
# system: phrase
# settings:
#   lm:
#     order: 4
""",
    "configs/custom.yaml.example": """\
## A system of your own. Save it as custom.yaml, then: indicmt build --pair en-bho --system custom
## `indicmt pairs en-bho` shows every setting.
# description: The phrase recipe with a smaller language model.
# extends: phrase
# settings:
#   lm:
#     order: 3
""",
}


@click.command("init")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def command(workspace: Path, folder: Path | None) -> None:
    """Make the folders of a workspace in DIR (default: the workspace), with commented examples.

    Files that exist are left as they are.
    """
    root = folder or workspace
    missing = [name for name in (*FOLDERS, *EXAMPLES) if not (root / name).exists()]
    for name in FOLDERS:
        (root / name).mkdir(parents=True, exist_ok=True)
    for name in EXAMPLES.keys() & missing:
        with (root / name).open("x", encoding="utf-8") as stream:
            stream.write(EXAMPLES[name])
    for name in missing:
        click.echo(f"Made {root / name}")
    click.echo(f"The workspace {root.resolve()} is ready.")
