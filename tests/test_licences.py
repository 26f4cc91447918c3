"""The page of licences names all that is imported or fetched, and hides no copyleft."""

import re
import tomllib
from importlib.metadata import metadata, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.texts import EXAMPLES
from themegraph.language.pipelines import PIPELINES
from themegraph.meaning.encoder import DEFAULT_ENCODER

ROOT = EXAMPLES.parent
PAGE = (ROOT / "docs" / "licences.md").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
COPYLEFT = re.compile(r"\b[AL]?GPL|\bMPL|\bEPL|SSPL|General Public")


def installed_with(requirement):
    """The names of a package and of all that pip installs for it."""
    extras = ["", *requirement.extras]
    names = {canonicalize_name(requirement.name)}
    for each in map(Requirement, requires(requirement.name) or []):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in extras):
            names |= installed_with(each)
    return names


def declared_licence(name):
    declared = metadata(name)
    classifiers = [each for each in declared.get_all("Classifier", []) if "License ::" in each]
    return (
        declared.get("License-Expression") or " ".join(classifiers) or declared.get("License", "")
    )


def test_the_page_names_every_dependency_and_model_and_no_other():
    extras = PROJECT["optional-dependencies"]
    for_users = [each for name in extras.keys() - {"dev", "bench"} for each in extras[name]]
    libraries = {Requirement(each).name for each in PROJECT["dependencies"] + for_users}
    named = set(re.findall(r"`(.+?)`", "\n".join(re.findall(r"^\|.*", PAGE, re.MULTILINE))))
    assert named == libraries | {*PIPELINES.values(), DEFAULT_ENCODER}


def test_every_installed_package_that_declares_a_copyleft_licence_is_named_with_it():
    names = set().union(*(installed_with(Requirement(each)) for each in PROJECT["dependencies"]))
    copyleft = {name for name in names if COPYLEFT.search(declared_licence(name))}
    rows = "\n".join(filter(COPYLEFT.search, PAGE.splitlines()))
    assert "igraph" in copyleft
    assert {name for name in copyleft if f"`{name}`" not in rows} == set()
