"""Where the bundled programs start."""

import multiprocessing
import os
import sys

# A Windows program without a console has no streams to write to.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a spawned process does its job here, and never returns

    from fireroad_cli.main import main

    main()
