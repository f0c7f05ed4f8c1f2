"""Installing a project without a build, which would need the network."""

import os
import tomllib


def install_project(folder, site, monkeypatch):
    """Do as `pip install -e` would: publish the entry points, and put the code on the path."""
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    name, version = project["name"], project["version"]
    info = site / f"{name.replace('-', '_')}-{version}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    entries = [f"{id} = {module}\n" for id, module in project["entry-points"]["creator"].items()]
    (info / "entry_points.txt").write_text("".join(["[creator]\n", *entries]))
    for path in site, folder / "src" if (folder / "src").is_dir() else folder:
        monkeypatch.syspath_prepend(path)
        monkeypatch.setenv("PYTHONPATH", str(path), prepend=os.pathsep)
