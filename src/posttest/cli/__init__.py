"""The `posttest` command: a module per command, imported only when that command runs."""

from importlib import import_module
from typing import Any

import click

from posttest.cli.endings import ending_cleanly

# Command name: the module in this package that defines a Click command of that name.
COMMANDS: dict[str, str] = {
    "start": "start",
    "install": "install",
    "uninstall": "install",
    "new": "new",
    "publish": "publish",
    "report": "report",
    "eval": "evaluate",
    "show": "show",
    "audit": "audit",
    "validate": "validate",
    "doctor": "doctor",
}


class LazyGroup(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        with ending_cleanly():
            return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        return next(item for item in vars(module).values() if isinstance(item, click.Command) and item.name == cmd_name)


@click.group(cls=LazyGroup)
@click.version_option(package_name="posttest")
def main() -> None:
    """Post-test probabilities with credible intervals, as spreadsheet formulas."""
