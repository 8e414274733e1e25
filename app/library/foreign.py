from pydantic import ConfigDict

from app.rules.value import Value


class Foreign(Value):
    """A part of another program's file, which holds much that is not read."""

    model_config = ConfigDict(frozen=False, extra="ignore", allow_inf_nan=True)
