"""Qt's plugins, less those that bring in all of GTK or serve devices with no desktop."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

UNUSED = ("qgtk3", "eglfs", "qvnc", "qlinuxfb", "qminimalegl", "qvkkhr", "qevdev", "qtuiotouch")

hiddenimports, binaries, datas = add_qt6_dependencies(__file__)
binaries = [x for x in binaries if not any(name in x[0] for name in UNUSED)]
