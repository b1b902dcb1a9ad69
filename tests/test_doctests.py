import doctest
import pkgutil
from importlib import import_module

import pytest

PACKAGES = ["labelproof.algorithms", "labelproof.symbolic", "labelproof.verify"]


def module_names(package):
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [package, *(module.name for module in found if not module.name.endswith("__main__"))]


@pytest.mark.parametrize("package", PACKAGES)
def test_docstring_examples(package):
    results = {name: doctest.testmod(import_module(name)) for name in module_names(package)}
    assert [name for name, result in results.items() if result.failed] == []
    assert sum(result.attempted for result in results.values()) > 0
