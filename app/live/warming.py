"""What a first page and a first move do not need, loaded before anyone has had the time to ask for it."""

from importlib import import_module
from threading import Timer
from typing import get_args

from app.storage.built_in_cards import built_in_cards
from app.storage.cards import Kind

_AFTER_SECONDS = 1
"""Screens that were waiting for the server go first."""


def warm_up() -> None:
    for kind in get_args(Kind):
        built_in_cards(kind)
    import_module("app.library.foundry.documents")


def warm_up_soon() -> None:
    timer = Timer(_AFTER_SECONDS, warm_up)
    timer.daemon = True
    timer.start()
