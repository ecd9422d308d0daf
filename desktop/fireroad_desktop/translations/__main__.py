import subprocess

from fireroad_desktop.language import FOLDER
from fireroad_desktop.translations.collect import update

for file in FOLDER.glob("*.ts"):
    update(file)
    subprocess.run(["pyside6-lrelease", file], check=True)
