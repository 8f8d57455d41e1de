"""Optional libraries."""

import importlib

_EXTRAS = {"matplotlib": "plot", "pyspiel": "openspiel"}


def require(module: str, also_in: str | None = None) -> None:
    """Raises an error that says which extra to install, unless the module can be imported."""
    try:
        importlib.import_module(module)
    except ModuleNotFoundError as error:
        extras = filter(None, [_EXTRAS.get(module, module), also_in])
        commands = ", or ".join(f"pip install 'schnapps[{extra}]'" for extra in extras)
        raise ModuleNotFoundError(f"this part of schnapps needs {module}: {commands}", name=module) from error
