"""`posttest install` and `posttest uninstall`: the add-in, for each spreadsheet program, for the current user."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from posttest.hosts import calc, excel
from posttest.hosts.checks import Check, InstallError

NOTHING_FOUND = (
    "Found neither Excel for Windows nor LibreOffice (free, from libreoffice.org; a Snap or Flatpak will not do). "
    'The command line works without them: posttest eval "=PTP_POS(60,80,135,150,10,100)"'
)
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@dataclass(frozen=True)
class Spreadsheet:
    """A spreadsheet program, and the folder that it reads add-ins from."""

    name: str
    folder: Path
    install: Callable[[Path], Path]
    uninstall: Callable[[Path], bool]
    checks: Callable[[Path], Iterator[Check]]
    launch: Callable[[Path], object]


def target_options(command: Callable[..., None]) -> Callable[..., None]:
    profile = click.option("--calc-profile", type=FOLDER, metavar="DIR", help="Only Calc, in this LibreOffice profile.")
    folder = click.option("--excel-dir", type=FOLDER, metavar="DIR", help="Only Excel's add-in, in this folder.")
    return profile(folder(command))


def find_targets(calc_profile: Path | None, excel_dir: Path | None) -> list[Spreadsheet]:
    """The folders that the user named or, if none, those of every program found. Excel comes first."""
    if calc_profile is None and excel_dir is None:
        calc_profile, excel_dir = calc.find(), excel.find()
    targets = []
    if excel_dir is not None:
        targets.append(Spreadsheet("Excel", excel_dir, excel.install, excel.uninstall, excel.checks, open_by_extension))
    if calc_profile is not None:
        profile = calc.profile_of(calc_profile)
        launch = partial(calc.launch, profile)
        targets.append(Spreadsheet("LibreOffice Calc", profile, install_in_calc, calc.uninstall, calc.checks, launch))
    return targets


def open_by_extension(file: Path) -> None:
    click.launch(str(file))


def install_in_calc(profile: Path) -> Path:
    """Install, then try a formula: Linux systems often leave out LibreOffice's Python support."""
    module = calc.install(profile)
    trial = calc.real_call(profile)
    if not trial.ok:
        raise InstallError(f"The add-in is in {profile}, but {trial.detail}. {trial.fix}")
    return module


def install_one(target: Spreadsheet) -> str:
    target.install(target.folder)
    return f"installed in {target.folder}. If the program is open, close all its windows and start it again."


def uninstall_one(target: Spreadsheet) -> str:
    if not target.uninstall(target.folder):
        return f"there was no add-in in {target.folder}."
    return f"removed from {target.folder}."


def succeeding(action: Callable[[Spreadsheet], str], targets: list[Spreadsheet]) -> Iterator[Spreadsheet]:
    """Do `action` for each target and say how it went, so that one's failure does not stop the other."""
    for target in targets:
        try:
            click.echo(f"{target.name}: {action(target)}")
        except InstallError as error:
            click.echo(f"{target.name}: {error}", err=True)
        except OSError as error:
            click.echo(f"{target.name}: {error}. Check that you can write in {target.folder}.", err=True)
        else:
            yield target


@click.command("install")
@target_options
def install(calc_profile: Path | None, excel_dir: Path | None) -> None:
    """Add the formulas to Excel and LibreOffice Calc.

    It needs no administrator's rights. Run it again after you upgrade or move posttest.
    """
    targets = find_targets(calc_profile, excel_dir)
    if not targets:
        raise click.ClickException(NOTHING_FOUND)
    if list(succeeding(install_one, targets)) != targets:
        sys.exit(1)


@click.command("uninstall")
@target_options
def uninstall(calc_profile: Path | None, excel_dir: Path | None) -> None:
    """Remove the formulas from Excel and LibreOffice Calc.

    Your workbooks and your own macros are left as they are.
    """
    targets = find_targets(calc_profile, excel_dir)
    if not targets:
        click.echo("Found neither Excel for Windows nor LibreOffice, so there is nothing to remove.")
    if list(succeeding(uninstall_one, targets)) != targets:
        sys.exit(1)
