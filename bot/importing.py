"""Importing large libraries with as little time and memory as they allow."""

import gc
from importlib import import_module
from types import ModuleType

from pydantic import BaseModel


def import_lightly(name: str) -> ModuleType:
    # LangChain defines hundreds of pydantic models that are never used. Deferred, each is built on its first use.
    BaseModel.model_config["defer_build"] = True
    gc.disable()  # modules live as long as the process, so the collector need look at them neither now nor later
    try:
        return import_module(name)
    finally:
        BaseModel.model_config.pop("defer_build", None)
        gc.freeze()
        gc.enable()
