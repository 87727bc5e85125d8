"""An import hook that keeps released names working. old_names.toml lists them.

Nothing in the project uses an old name: the tests make this warning an error.
"""

import inspect
import sys
import tomllib
import warnings
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import MethodType, ModuleType
from typing import Any

OLD_NAMES: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("old_names.toml").read_text("utf-8")
)
MOVED_MODULES = OLD_NAMES.pop("modules")


class MovedWarning(DeprecationWarning):
    pass


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def current_module(name: str) -> str:
    """Today's name of a module, which may have moved by itself or with its package."""
    for old, new in MOVED_MODULES.items():
        if name == old or name.startswith(f"{old}."):
            return new + name.removeprefix(old)
    return name


def _warn(old: str, new: str) -> None:
    # Blame the caller of whoever called us. Python skips its own import frames.
    warnings.warn(f"{old} is now {new}.", MovedWarning, stacklevel=3)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if current_module(name) != name:
            return ModuleSpec(name, _MovedModuleLoader())
        if name in OLD_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _LoaderWithOldNames(name, spec.origin)
            return spec
        return None


class _MovedModuleLoader(Loader):
    """Both names give the one module, so that its state and its models exist once."""

    def exec_module(self, module: ModuleType) -> None:
        old, new = module.__name__, current_module(module.__name__)
        sys.modules[old] = import_module(new)
        _warn(old, new)


class _LoaderWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        aliases: dict[str, Any] = {}
        for old, new in OLD_NAMES[module.__name__].items():
            path, _, argument = old.removesuffix(")").partition("(")
            class_name, _, name = path.rpartition(".")
            owner = getattr(module, class_name) if class_name else module
            if argument:
                _accept_old_argument(owner, name, argument, new)
            elif class_name:
                setattr(owner, name, _Alias(f"{module.__name__}.{old}", new))
            else:
                aliases[name] = _Alias(f"{module.__name__}.{old}", new)
        if aliases:  # a descriptor works only on a class, so the module gets one of its own
            public = [name for name in (*vars(module), *aliases) if not name.startswith("_")]
            module.__class__ = type("module", (ModuleType,), {**aliases, "__all__": public})


class _Alias:
    """An old attribute. Reading, setting and deleting it all reach the new one."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new
        self._module, _, self._name = new.rpartition(":")

    def _holder(self, owner: object) -> object:
        return import_module(self._module) if self._module else owner

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        _warn(self._old, self._new)
        if instance is None:  # asked of the class, where a dataclass's field may have no value
            return getattr(self._holder(owner), self._name, self)
        found = getattr(self._holder(instance), self._name)
        is_moved_method = self._module and not isinstance(instance, ModuleType)
        return MethodType(found, instance) if is_moved_method else found

    def __set__(self, instance: object, value: object) -> None:
        _warn(self._old, self._new)
        setattr(self._holder(instance), self._name, value)

    def __delete__(self, instance: object) -> None:
        delattr(self._holder(instance), self._name)


def _accept_old_argument(owner: object, name: str, old: str, new: str) -> None:
    wrap = partial(_with_old_argument, old=old, new=new)
    found = vars(owner)[name]
    if isinstance(found, type):
        _accept_old_argument(found, "__init__", old, new)
    elif isinstance(found, classmethod):
        setattr(owner, name, classmethod(wrap(found.__func__)))
    else:
        setattr(owner, name, wrap(found))


def _with_old_argument(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(function)
    def taking_either(*arguments: Any, **options: Any) -> Any:
        if old in options:
            _warn(f"The argument {old} of {function.__qualname__}", new)
            options[new] = options.pop(old)
        return function(*arguments, **options)

    # A program that reads the signature finds the names that it was written against.
    signature = inspect.signature(function)
    released = [p.replace(name=old) if p.name == new else p for p in signature.parameters.values()]
    vars(taking_either)["__signature__"] = signature.replace(parameters=released)
    return taking_either
