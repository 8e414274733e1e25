"""Light, senses, and how well one creature knows where another is."""

from typing import Literal, get_args

from pydantic import Field

from app.rules.value import Name, Value

LightLevel = Literal["bright", "dim", "dark"]
Vision = Literal["normal", "low-light", "darkvision", "greater-darkvision", "none"]
DARKVISIONS: frozenset[Vision] = frozenset({"darkvision", "greater-darkvision"})
Detection = Literal["observed", "concealed", "hidden", "undetected", "unnoticed"]
DETECTIONS: tuple[Detection, ...] = get_args(Detection)
SEEN: frozenset[Detection] = frozenset({"observed", "concealed"})
LOCATED: frozenset[Detection] = SEEN | {"hidden"}
FLAT_CHECK_DC: dict[Detection, int] = {"concealed": 5, "hidden": 11, "undetected": 11, "unnoticed": 11}


class Sense(Value):
    """A sense other than sight, such as scent or echolocation."""

    name: Name
    acuity: Literal["precise", "imprecise", "vague"] = "imprecise"
    feet: int = Field(30, ge=5, le=1_000)

    @property
    def gives(self) -> Detection:
        best: dict[str, Detection] = {"precise": "observed", "imprecise": "hidden", "vague": "undetected"}
        return best[self.acuity]

    @property
    def through_the_ground(self) -> bool:
        return self.name.lower() == "tremorsense"

    @property
    def by_ear(self) -> bool:
        return self.name.lower() in ("hearing", "echolocation")


HEARING = Sense(name="Hearing", feet=15)
"""The rules give it no range. This is as far as it tells a square without a Seek."""


def best(*detections: Detection) -> Detection:
    return min(detections, key=DETECTIONS.index)


def worst(*detections: Detection) -> Detection:
    return max(detections, key=DETECTIONS.index)
