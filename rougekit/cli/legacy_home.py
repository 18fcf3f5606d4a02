import click

from rougekit.legacy.wrappers import write_named_home


@click.command("legacy-home")
@click.argument("name", metavar="WRAPPER|DIR", type=click.Path(file_okay=False))
@click.option("--force", is_flag=True, help="Replace the script in DIR, and keep a copy of it.")
@click.option("--no-wordnet", is_flag=True, help="Give a new home an empty WordNet table.")
def command(name: str, force: bool, no_wordnet: bool) -> None:
    """Write a ROUGE home, ROUGE-1.5.5.pl and data/, that runs rougekit.

    WRAPPER is pyrouge, PreSumm, files2rouge, sacrerouge, SummEval, pythonrouge or rouge-metric.
    The home goes where that one looks for it, and a script that is there is kept as a copy.
    An existing home keeps its data, and so its numbers.
    """
    for line in write_named_home(name, force, wordnet=not no_wordnet):
        click.echo(line, err=True)
