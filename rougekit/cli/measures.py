import inspect
import sys

import click

from rougekit.cli.options import options_of
from rougekit.measures.contract import Family, Measure
from rougekit.measures.registry import all_families, family_of
from rougekit.settings import Sampling
from rougekit.writing import write_text


@click.command("measures")
@click.argument("name", required=False)
@click.pass_context
def command(context: click.Context, name: str | None) -> None:
    """List the measures, or show what the one with this NAME needs, gives and takes."""
    page = context.make_formatter()
    if name is None:
        for family in all_families():
            page.write_text(", ".join(family.names))
            with page.indentation():
                page.write_text(_summary(family) + " It needs a model." * family.needs_model)
        print("`rougekit measures NAME` shows a measure's columns and options.", file=sys.stderr)
    else:
        family = family_of(name)
        page.write_text(_summary(family))
        for measure in family(metrics=(name,)).measures:
            with page.section(", ".join(measure.columns)):
                page.write_dl(list(_facts(measure).items()))
        options = options_of(family, "", Sampling.declared())
        own = options.less(*Family.declared()).options
        if records := [record for one in own if (record := one.get_help_record(context))]:
            with page.section("Its own options"):
                page.write_dl(records)
        if common := [one.opts[0] for one in options.only(*Family.declared()).options]:
            with page.section("It also takes these of `rougekit score --help`"):
                page.write_dl([(flag, "") for flag in common])
    write_text(None, [page.getvalue()])


def _summary(family: type[Family]) -> str:
    return (inspect.getdoc(family) or "").partition("\n")[0]


def _facts(measure: Measure) -> dict[str, str]:
    facts = {"needs": ", ".join(measure.needs) or "only the summaries"}
    facts["better"] = ", ".join(dict.fromkeys(measure.columns.values()))
    if measure.rules and measure.needs:
        facts["--multi-ref"] = ", ".join([f"{measure.rules[0]} (default)", *measure.rules[1:]])
    return facts
