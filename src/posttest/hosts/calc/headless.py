"""Workbooks calculated by LibreOffice with no window, on a profile of its own that is then deleted."""

import tempfile
from pathlib import Path

from posttest.hosts.calc import installer, office
from posttest.hosts.checks import InstallError

ALWAYS, NEVER = 0, 1
SETTINGS = {
    "Office.Calc/Formula/Load": ("OOXMLRecalcMode", ALWAYS),
    "Office.Calc/Content/Update": ("Link", NEVER),  # Nothing is fetched from other files or from the network.
    "Setup/L10N": ("ooSetupSystemLocale", "en-US"),  # As the embedded engine writes numbers.
    "Setup/Office": ("ooSetupInstCompleted", "true"),  # Or the next start would make the profile anew.
}
ITEM = '<item oor:path="/org.openoffice.{}"><prop oor:name="{}"><value>{}</value></prop></item>'
ITEMS = '<oor:items xmlns:oor="http://openoffice.org/2001/registry">{}</oor:items>'


def recalculated(*workbooks: bytes) -> list[bytes]:
    """Each .xlsx file as Calc saves it, with fresh results. Raises InstallError if Calc gives none."""
    with tempfile.TemporaryDirectory(prefix="posttest-", ignore_cleanup_errors=True) as scratch:
        profile, saved = Path(scratch, "profile"), Path(scratch, "saved")
        installer.install(profile)
        items = "".join(ITEM.format(path, *setting) for path, setting in SETTINGS.items())
        (profile / "user/registrymodifications.xcu").write_text(ITEMS.format(items), encoding="utf-8")
        files = [Path(scratch, f"{number}.xlsx") for number in range(len(workbooks))]
        for file, content in zip(files, workbooks, strict=True):
            file.write_bytes(content)
        office.run_headless(profile, "--convert-to", "xlsx", "--outdir", str(saved), *map(str, files))
        try:
            return [(saved / file.name).read_bytes() for file in files]
        except FileNotFoundError as error:
            raise InstallError("LibreOffice failed, or took too long.") from error
