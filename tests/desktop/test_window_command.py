"""The window as a whole process."""

import os
import subprocess
import sys
import time

import pytest

from support import command, fireroad

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it relies on Linux's folders")


def environment(home, **more):
    own = {name: x for name, x in os.environ.items() if not name.endswith(("DISPLAY", "PLATFORM"))}
    return own | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(home)) | more


def test_naming_a_map_opens_it_and_remembers_it(map_file, tmp_path):
    settings = tmp_path / "fireroad" / "window.ini"
    with subprocess.Popen(
        command(map_file), env=environment(tmp_path, QT_QPA_PLATFORM="offscreen")
    ) as window:
        try:
            for _ in range(600):
                if window.poll() is not None or settings.exists():
                    break
                time.sleep(0.1)
            assert window.poll() is None
        finally:
            window.kill()
    assert map_file.name in settings.read_text()


def test_without_a_screen_it_says_so(tmp_path):
    result = subprocess.run(
        command(), env=environment(tmp_path), capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, "no screen" in result.stderr) == (1, True)


def test_options_alone_open_no_window():
    assert fireroad("--version").stdout.startswith("Fireroad 0.")
    assert "dead-ends" in fireroad("--help").stdout
