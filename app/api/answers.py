"""Answers that grow with an encounter, written out wherever they are made and not on the event loop."""

from fastapi import Response
from pydantic import BaseModel
from pydantic_core import to_json


def answer(value: object, *, exclude_unset: bool = False, exclude_defaults: bool = False) -> Response:
    """Lists and dicts are written a member at a time, because no other thread runs while one model is written."""

    def written(part: object) -> str:
        match part:
            case list():
                return f"[{','.join(map(written, part))}]"
            case dict():
                return f"{{{','.join(f'{written(name)}:{written(each)}' for name, each in part.items())}}}"
            case BaseModel():
                return part.model_dump_json(exclude_unset=exclude_unset, exclude_defaults=exclude_defaults)
        return to_json(part).decode()

    return Response(written(value), media_type="application/json")
