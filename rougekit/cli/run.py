from typing import Any

import click

from rougekit.cli.inputs import input_options, score_table_options
from rougekit.cli.options import PATH, HeadedCommand, choice
from rougekit.experiment.plan import read_plan
from rougekit.experiment.running import run_plan
from rougekit.writing import write_text

grades_option = score_table_options.only("grades")


@click.command("run", cls=HeadedCommand)
@click.argument("experiment", type=PATH, metavar="EXPERIMENT.yaml")
@click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Override a key, as in settings.lang=de. Repeat a key for a list; no value drops it.",
)
@click.option(
    "--output-dir", type=PATH, metavar="DIR", help="Output paths start there, not at the file."
)
@click.option(
    "--list",
    "listing",
    type=choice("inputs", "outputs"),
    help="Only check the experiment and print those files, as for a Makefile.",
)
@input_options
@grades_option
def command(
    experiment: str,
    changes: tuple[str, ...],
    output_dir: str | None,
    listing: str | None,
    **options: Any,
) -> None:
    """Run an experiment: inputs, measures, settings, statistics and outputs in one file.

    The input options override the file's `inputs`, and --grades its `human.grades`.

    \b
    rougekit run configs/ablation.yaml
    rougekit run configs/short-answers/sweep.yaml --input answers.csv --set sweep.gold=points
    """
    values: dict[str, list[str]] = {}
    for change in changes:
        key, equals, value = change.partition("=")
        if not (key and equals):
            raise click.UsageError(f"--set takes KEY=VALUE, not {change!r}.")
        values.setdefault(key, []).append(value)
    overrides: dict[str, Any] = {
        key: own if len(own) > 1 else own[0] for key, own in values.items()
    }
    for section, own in (("inputs", input_options), ("human", grades_option)):
        overrides |= {f"{section}.{name}": value for name, value in own.take(options).items()}
    plan = read_plan(experiment, overrides, output_dir)
    if listing:
        write_text(
            None, (f"{path}\n" for path in (plan.inputs if listing == "inputs" else plan.outputs))
        )
        return
    results = run_plan(plan)
    write_text(None, [results.text])
    for path in results.files:
        click.echo(f"wrote {path}", err=True)
