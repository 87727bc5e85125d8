"""What a program may rely on in a release: `python -m tests.releases.surface` records it.

Run it at each release, and keep the older files: every later version is held to all of them.
"""

import ast
import inspect
import json
import os
import tomllib
from importlib import import_module
from pathlib import Path

import django
from django.apps import apps
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from tests.site import ROOT

FOLDER = Path(__file__).parent
PACKAGES = ("escale", "games", "scoring")


def is_ours(module_name):
    return module_name.partition(".")[0] in PACKAGES


def is_public(name):
    return not name.startswith("_")


def parameters(function):
    """Such as `["a", "*b", "*:c=", "**d"]`: `c` is optional, and can only be given by name."""
    marks = {"POSITIONAL_ONLY": "/:", "VAR_POSITIONAL": "*", "KEYWORD_ONLY": "*:"}
    marks["VAR_KEYWORD"] = "**"
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # a constant, or a class written in C
        return None
    return [
        marks.get(one.kind.name, "") + one.name + ("" if one.default is one.empty else "=")
        for one in found
    ]


def defined_in(body):
    """The public statements of a module or a class, by the name that each defines."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            targets = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            assigned = node.targets if isinstance(node, ast.Assign) else [node.target]
            targets = [n.id for t in assigned for n in ast.walk(t) if is_stored_name(n)]
        else:
            continue
        yield from ((name, node) for name in targets if is_public(name))


def is_stored_name(node):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def has_member(owner, name):
    """A dataclass's field with no default is no attribute of its class."""
    declared = (vars(base).get("__annotations__", ()) for base in getattr(owner, "__mro__", ()))
    return hasattr(owner, name) or any(name in names for names in declared)


def members(owner, body, prefix=""):
    for name, node in defined_in(body):
        if not has_member(owner, name):  # Django takes a model's `Meta` away
            continue
        is_assigned = isinstance(node, ast.Assign | ast.AnnAssign)
        yield prefix + name, None if is_assigned else parameters(getattr(owner, name))
        if isinstance(node, ast.ClassDef):
            yield from members(getattr(owner, name), node.body, f"{prefix}{name}.")


def names():
    """Each module's functions, classes, members and constants, with their parameters."""
    found = {}
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        if "migrations" not in parts and module != "escale.__main__":
            found[module] = dict(members(import_module(module), ast.parse(path.read_text()).body))
    return found


def routes(patterns=None, path="", namespace=""):
    """Each address's pattern, followed by its name."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, f"{path}{entry.pattern}", inner)
        else:
            yield f"{path}{entry.pattern} {namespace}{entry.name}"


def flags():
    """Each command, and each of its flags and arguments with the choices that it takes."""
    for name, app in get_commands().items():
        if is_ours(app):
            yield name
            for action in load_command_class(app, name).create_parser("", name)._actions:
                for flag in action.option_strings or [action.dest.upper()]:
                    yield f"{name} {flag}"
                    yield from (f"{name} {flag} {choice}" for choice in action.choices or ())


def tasks():
    app = import_module("escale.celery").app
    app.loader.import_default_modules()
    return filter(is_ours, app.tasks)


def tables():
    models = (model for model in apps.get_models() if is_ours(model.__module__))
    return (f"{model._meta.app_label} {model._meta.db_table}" for model in models)


def sockets():
    return (str(route.pattern) for route in import_module("escale.asgi").sockets.routes)


LISTS = {lister.__name__: lister for lister in (routes, sockets, flags, tasks, tables)}


def record():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with (FOLDER / f"{version}.jsonl").open("x") as file:  # a record is never overwritten
        for module, defined in names().items():
            print(json.dumps(["names", module, "", None]), file=file)
            for name, signature in defined.items():
                print(json.dumps(["names", module, name, signature]), file=file)
        for kind, lister in LISTS.items():
            for line in sorted(lister()):
                print(json.dumps([kind, line]), file=file)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    record()
