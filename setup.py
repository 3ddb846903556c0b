"""Takes the requirements from settings.ini, and puts the project's own files in the wheel."""

import shutil
from configparser import ConfigParser
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

# What `lane_temporal.studies.assets.asset` can find. MANIFEST.in lists the same for the sdist.
FILES = ["studies/*.yaml", "nbs/experiments/*.ipynb", "site/**/*.*", "_quarto.yml"]


class BuildWithFiles(build_py):
    def run(self):
        if self.editable_mode:  # The files are found in the checkout
            return
        package = Path(self.build_lib, "lane_temporal")
        shutil.rmtree(package, ignore_errors=True)  # Else what an earlier build left is packed too
        super().run()
        for path in (path for pattern in FILES for path in Path().glob(pattern)):
            target = package / "_files" / path
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def lines(value):
    return value.strip().splitlines()


settings = ConfigParser(default_section="", interpolation=None)
settings.read_string(Path("settings.ini").read_text(encoding="utf-8-sig"))
setup(
    install_requires=lines(settings["DEFAULT"]["requirements"]),
    extras_require={name: lines(value) for name, value in settings["extras"].items()},
    entry_points={"console_scripts": lines(settings["DEFAULT"]["console_scripts"])},
    cmdclass={"build_py": BuildWithFiles},
)
