"""Where Windows keeps Excel and our files, and the policies that can stop an add-in."""

import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import platformdirs

ADDIN_FILE = "posttest.xlam"

EXCEL_PROGRAM = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
OFFICE_POLICIES = r"Software\Policies\Microsoft\Office\16.0"
TRUSTED_LOCATIONS = r"Security\Trusted Locations"
DEFENDER_RULES = r"Software\Policies\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
# The name by which an administrator knows a policy: its key, its value, and the setting that blocks the add-in.
BLOCKING_POLICIES = {
    "Disable VBA for Office applications": (rf"{OFFICE_POLICIES}\Common", "VbaOff", "1"),
    "Disable all trusted locations": (rf"{OFFICE_POLICIES}\Excel\{TRUSTED_LOCATIONS}", "AllLocationsDisabled", "1"),
    # XLSTART is trusted as one of the user's locations.
    "Allow mix of policy and user locations (disabled)": (
        rf"{OFFICE_POLICIES}\Common\{TRUSTED_LOCATIONS}",
        "Allow User Locations",
        "0",
    ),
    "Disable all application add-ins": (rf"{OFFICE_POLICIES}\Excel\Security", "DisableAllAddins", "1"),
    "Block all Office applications from creating child processes": (
        DEFENDER_RULES,
        "d4f940ab-401b-4efc-aadc-ad5f3c50688a",
        "1",
    ),
    "Block Win32 API calls from Office macros": (DEFENDER_RULES, "92e97fa1-2edf-4476-bdd6-9dd0b4dddc7b", "1"),
}
RIGHT_PYTHON = "cpython-3.12-windows-x86_64-none"


def find() -> Path | None:
    """The folder whose add-ins Excel loads, and trusts, at each start. None without Excel for Windows."""
    if not any(_registry_values(EXCEL_PROGRAM, "")):
        return None
    return platformdirs.user_data_path("Excel", "Microsoft", roaming=True) / "XLSTART"


def templates_folder() -> Path:
    """Where the ribbon's buttons put the workbooks that Excel makes new ones from, and their passing copies."""
    return platformdirs.user_cache_path("posttest-excel", appauthor=False, opinion=False)


def blocking_policies() -> list[str]:
    return [
        title for title, (key, name, setting) in BLOCKING_POLICIES.items() if setting in _registry_values(key, name)
    ]


def why_python_will_not_do() -> str:
    """The cause and the fix, or "" if Excel can use this Python."""
    fix = f"Install posttest again, with: uv tool install --reinstall --managed-python --python {RIGHT_PYTHON} FOLDER"
    if "PythonSoftwareFoundation.Python." in sys.base_prefix:  # It has a private copy of AppData.
        return f"This Python is the Microsoft Store's, and Windows hides its files from Excel. {fix}"
    if (kind := sysconfig.get_platform()).startswith("win") and kind != "win-amd64":
        return f"This Python is built for {kind}. posttest needs the x86-64 kind, which runs on ARM PCs too. {fix}"
    return ""


def _registry_values(key: str, name: str) -> list[str]:
    """The value for this user and for the machine, where there is one."""
    values: list[str] = []
    if sys.platform == "win32":
        import winreg

        for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(OSError), winreg.OpenKey(root, key) as opened:
                values.append(str(winreg.QueryValueEx(opened, name)[0]))
    return values
