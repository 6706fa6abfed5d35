"""Print requirements that pin each library to the minimum that pyproject.toml states."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"]:
    if ">=" not in requirement:
        raise SystemExit(f"{requirement} states no minimum version")
    print(requirement.replace(">=", "=="))
print("hypothesis\npytest")
