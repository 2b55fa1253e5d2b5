"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def whole_file(path: Path, *, overwrite: bool = False, drafts: Path | None = None) -> Iterator[Path]:
    """Yield a draft to write in; it becomes `path` only if the block finishes.

    Raises FileExistsError, before the block and again after it, if `path` exists and `overwrite` is false.
    The draft is beside `path`, or in the folder `drafts`, which must be on the same disk.
    """
    if overwrite:
        path = path.resolve()  # Through a link, replace the file and keep the link.
    elif os.path.lexists(path):
        raise FileExistsError(f"{path} already exists. Choose another name, or move that file away.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Make it first, or choose another.")
    draft = (drafts or path.parent) / f".posttest-{secrets.token_hex(4)}.part"
    try:
        # A replaced file may hold patient data, so it becomes no more readable than it was.
        draft.touch(mode=path.stat().st_mode if path.exists() else 0o666, exist_ok=False)
        mode = draft.stat().st_mode
        _set_mode(draft, 0o600)  # in case a crash leaves it behind
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if not overwrite and os.path.lexists(path):
            raise FileExistsError(f"{path} appeared while it was being written, and was left as it is.")
        _set_mode(draft, mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _set_mode(path: Path, mode: int) -> None:
    with suppress(PermissionError):  # as on a memory stick, which has no modes
        path.chmod(mode)


def write_whole(path: Path, content: bytes, *, overwrite: bool = False, drafts: Path | None = None) -> None:
    """Write `content` to `path`, whole or not at all."""
    with whole_file(path, overwrite=overwrite, drafts=drafts) as draft:
        draft.write_bytes(content)
