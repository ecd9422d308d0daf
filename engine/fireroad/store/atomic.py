"""Writing a file so that it is there whole, or not changed at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path. The draft takes the file's place only if the block finishes."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".fireroad-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
