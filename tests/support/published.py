"""The packs of a `json-assets.zip` that hold the published text of each chapter of the rulebook."""

PACKS = {
    "feat": ("actions", "feats", "class-features", "heritages", "ancestry-features"),
    "spell": ("spells",),
    "item": ("equipment",),
    "monster-ability": ("pathfinder-monster-core",),
}
"""The first that has a name is the one that counts."""
