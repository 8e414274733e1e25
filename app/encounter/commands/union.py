"""Every command that may be sent, told apart by its `type`."""

from typing import Annotated

from pydantic import Field

from app.encounter.commands import creatures, deeds, effects, history, mapping, movement, order

AnyCommand = Annotated[
    creatures.AddCreature | creatures.EditCreature | creatures.CopyCreature | creatures.RemoveCreature
    | creatures.PlaceCreature | creatures.TakeCreature | creatures.Damage | creatures.Heal
    | creatures.SetActions | creatures.SetReaction | creatures.CarryLight | creatures.SetDetection
    | order.StartCombat | order.EndCombat | order.EndTurn | order.SetInitiative | order.LeaveCombat
    | order.Reorder | order.Delay | order.ReturnFromDelay | order.Ready | order.PassTime
    | movement.Move | movement.Stand | movement.DropProne | movement.ForceMove | movement.Fall
    | deeds.Strike | deeds.Act | deeds.Disrupt | deeds.React | deeds.Answer
    | effects.AddEffect | effects.RemoveEffect | effects.SetCondition | effects.Sustain
    | effects.PlaceArea | effects.MoveArea | effects.RemoveArea | effects.RuleOnArea
    | mapping.AddWalls | mapping.EditWall | mapping.MoveCorner | mapping.Erase | mapping.SetDoor
    | mapping.PaintTerrain | mapping.AddLight | mapping.EditLight | mapping.Draw | mapping.Reveal
    | mapping.SetScene
    | history.Undo | history.Redo | history.GoBack,
    Field(discriminator="type"),
]  # fmt: skip
