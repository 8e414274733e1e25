"""A creature in play: its sheet, where it stands, and what the fight has done to it."""

from typing import Literal, Self

from pydantic import Field

from app.encounter.model.entity import Numbered
from app.encounter.model.hazard import Hazard, Mechanism
from app.encounter.model.sheet import Shield, Speeds, Statistics, Strike
from app.rules.checks.statistics import SKILLS, Statistic
from app.rules.movement.mover import ON_FOOT, MoveAction
from app.rules.sight.senses import Detection, Sense, Vision
from app.rules.space.space import SQUARE_FEET, Elevation, Point, Size, Space
from app.rules.value import Id, Name, Note, Value

_PLAIN_HAZARD = Hazard()


class Readied(Value):
    trigger: Note
    action: Name
    attacks: int
    """A readied attack keeps the multiple attack penalty of the turn in which it was readied."""


class Hit(Value):
    """A Strike that hit, for abilities that follow one."""

    target: Id
    names: tuple[str, ...]
    """The slugs of the Strike and of all that it lists."""
    actions_left: int
    feet: float
    followed: bool = False
    """Another action has come since."""


class LastSpell(Value):
    """For abilities that follow a spell."""

    rank: int
    traits: tuple[str, ...]
    damage_type: str | None
    actions_left: int


class Swing(Value):
    """An attack with a weapon, for traits that count them."""

    weapon: Name
    target: Id | None
    missed: bool


class Body(Value):
    """The figures of a sheet that rules can stand in for."""

    size: Size
    reach: int | None
    traits: tuple[str, ...]
    ac: int | None
    skills: dict[str, int]
    speed: int
    speeds: Speeds
    vision: Vision
    senses: tuple[Sense, ...]
    strikes: tuple[Strike, ...]
    fast_healing: int
    regeneration: int
    deactivated_by: tuple[str, ...]


class Creature(Statistics, Numbered):
    at: Point
    elevation: Elevation = 0
    aloft: Literal["flying", "climbing"] | None = None
    dead: bool = False
    initiative: int | None = None
    actions_left: int = 0
    reaction_ready: bool = True
    diagonals: int = 0
    attacks: int = 0
    used: tuple[str, ...] = ()
    """The limited abilities, and traits such as flourish, that it has used since its turn last started."""
    hits: tuple[Hit, ...] = ()
    """Its last Strikes since its turn last started, if they hit one creature. Two at most."""
    last_spell: LastSpell | None = None
    """The last that it has cast since its turn last started."""
    swings: tuple[Swing, ...] = ()
    """Its Strikes so far in its turn."""
    auras: tuple[Name, ...] = ()
    """Those of its constant auras that have been started."""
    inside: bool = False
    """It is in another creature's body."""
    flew: bool = False
    delaying: bool = False
    readied: Readied | None = None
    detection: dict[Id, Detection] = Field(default_factory=dict)
    """The GM's rulings on how it is detected, by an observer's id or by `EVERYONE`."""
    hiding: dict[Id, Detection] = Field(default_factory=dict)
    """What Hide and Sneak have won against each observer. It holds only in cover or concealment."""
    found_by: tuple[Id, ...] = ()
    """Those whose Seek has found its square."""
    learned: tuple[Note, ...] = ()
    """What the GM has told the party of it, truly or not."""
    tumbling: Id | None = None
    """An enemy that its next move may pass through."""
    bled: bool = False
    """It has had this turn's persistent damage already, by Delaying."""
    given_away: bool = False
    """It has attacked from this square, or vanished in it, so others know the square."""
    unwitnessed: bool = False
    """It was given away or found while its encounter was not shown, so the party will not remember that."""
    agreed: tuple[bool | int | None, ...] = ()
    """Of an eidolon: what it shares with its summoner, as it last was for both."""
    arrival: Id | None = None
    """Of a hero: the stay in this encounter that these figures belong to."""
    away: bool = False
    """The hero is elsewhere, and this token only marks where it will arrive."""
    colour: int | None = None
    """Of a hero: which of the party's colours the roster gives it."""
    mechanism: Mechanism = Mechanism()
    """Of a hazard."""
    believed: Body | None = None
    """Of one of the party, while a private effect changes its body: that body as the players know it."""
    natural: Body | None = None
    """What its sheet says, while rules have changed its body. Its own fields are always those that are used."""

    def as_on_its_sheet(self) -> Self:
        return self.but(**dict(self.natural), natural=None, believed=None) if self.natural else self

    @property
    def space(self) -> Space:
        return Space(self.at, self.size, self.elevation)

    @property
    def in_party(self) -> bool:
        return self.side == "party" or self.seat is not None

    @property
    def is_swarm(self) -> bool:
        return "swarm" in self.traits

    @property
    def is_hazard(self) -> bool:
        return "hazard" in self.traits

    @property
    def workings(self) -> Hazard:
        return self.hazard or _PLAIN_HAZARD

    @property
    def is_complex(self) -> bool:
        return "complex" in self.traits

    @property
    def is_broken(self) -> bool:
        """Of a hazard: it is down to half its hit points, and no longer works."""
        return self.dead or bool(self.hp is not None and self.max_hp and self.hp <= self.max_hp // 2)

    @property
    def is_armed(self) -> bool:
        return self.mechanism.state == "armed" and not self.is_broken

    @property
    def is_disarmed(self) -> bool:
        return self.mechanism.state in ("sprung", "disabled")

    @property
    def takes_turns(self) -> bool:
        """A simple hazard only reacts."""
        return not self.is_hazard or (self.is_complex and not self.is_disarmed)

    @property
    def is_hero(self) -> bool:
        """It goes with the party from one encounter to the next, as a summoned creature does not."""
        return self.in_party and not (self.bond and self.bond.kind == "summoned")

    @property
    def longest_reach(self) -> int:
        melee = (strike.reach_for(self.usual_reach) for strike in self.strikes if strike.melee)
        return max(melee, default=self.usual_reach)

    @property
    def whole_shield(self) -> Shield | None:
        return None if self.shield is None or self.shield.broken else self.shield

    def modifier(self, statistic: Statistic) -> int:
        match statistic:
            case "fortitude" | "reflex" | "will":
                bonus: int = getattr(self.saves, statistic)
            case "melee":
                bonus = max((strike.bonus for strike in self.strikes if strike.melee), default=0)
            case "ranged":
                bonus = max((strike.bonus for strike in self.strikes if strike.increment), default=0)
            case "unarmed":
                unarmed = (strike.bonus for strike in self.strikes if "unarmed" in strike.traits)
                bonus = max(unarmed, default=0)
            case "ac":
                bonus = (self.ac or 10) - 10
            case "spell":
                bonus = self.spell_attack
            case _:
                bonus = self.perception if statistic == "perception" else self.skills.get(statistic, 0)
        return bonus

    @property
    def lores(self) -> list[str]:
        return [each for each in self.skills if each.endswith("-lore")]

    @property
    def initiative_statistic(self) -> str:
        return self.initiative_with or ("stealth" if self.is_hazard else "perception")

    def rank_in(self, statistic: str) -> int | None:
        """A stat block has no ranks, and lists only the skills that it is trained in. Then one is not known."""
        unranked = self.ranks.keys().isdisjoint(SKILLS) or statistic in self.lores
        return self.ranks.get(statistic, None if unranked and statistic in self.skills else 0)

    def has_rank(self, statistic: str, least: int) -> bool:
        """One whose rank is not known is given the benefit of the doubt."""
        rank = self.rank_in(statistic)
        return rank is None or rank >= least or (statistic == "perception" and statistic not in self.ranks)

    def speed_for(self, action: MoveAction) -> int:
        if action == "sneak":
            return self.speed // 10 * SQUARE_FEET
        if action == "leap":
            return 15 if self.speed >= 30 else 10 * (self.speed >= 15)
        return self.speed if action in ON_FOOT else getattr(self.speeds, action) or 0

    def is_ally_of(self, other: "Creature") -> bool:
        theirs = other.side, other.ally_of
        return self.id != other.id and (self.side in theirs or (self.ally_of is not None and self.ally_of in theirs))

    def is_enemy_of(self, other: "Creature") -> bool:
        """Anyone who is not an ally, but for bystanders who have joined no side."""
        bystander = any(each.side == "neutral" and each.ally_of is None for each in (self, other))
        return self.id != other.id and not self.is_ally_of(other) and not bystander
