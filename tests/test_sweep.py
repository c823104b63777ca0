import click

from benchmarks.sweep import chosen
from benchmarks.sweep_steps import STEPS
from kg.cli import COMMANDS, root


def test_the_speed_sweep_has_a_row_for_every_command():
    commands = set()
    for name in COMMANDS:
        command = root.get_command(None, name)
        commands |= {f"{name} {sub}" for sub in command.commands} if isinstance(command, click.Group) else {name}
    assert commands - {step.name.partition(",")[0] for step in STEPS} == set()


def test_a_chosen_row_brings_those_that_it_builds_on():
    names = [step.name for step in chosen(["review reset"], "large")]
    assert names == ["db start", "ingest, text", "relations extract", "review reject", "review reset"]
