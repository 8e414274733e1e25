import random

import numpy as np
import pytest
import shapely

from app.rules.sight.visibility import visible_on_map
from app.rules.space.barriers import Barriers
from app.rules.space.raster import CELLS, rasterise
from app.rules.space.shadows import hidden_from


@pytest.mark.parametrize("count", [0, 12, 150, 1500])
@pytest.mark.parametrize("seed", range(4))
def test_the_polygon_holds_nothing_behind_a_wall_and_nearly_all_else(count, seed):
    rng = np.random.default_rng(seed)
    starts = rng.uniform(0, 60, (count, 2))
    walls = Barriers(np.hstack([starts, starts + rng.uniform(-3, 3, (count, 2))]))
    eye, points = (30.5, 30.5), rng.normal(30, 7, (3000, 2)).clip(0.1, 59.9)
    rays = shapely.linestrings([[eye, point] for point in points])
    blocked = shapely.intersects(rays, shapely.multilinestrings(walls.segments.reshape(-1, 2, 2)))
    polygon = visible_on_map(eye, walls, 60, 60)
    seen = shapely.contains_xy(polygon, points)
    assert polygon.is_valid and not (seen & blocked).any()
    assert seen.sum() > 0.97 * (~blocked).sum()
    assert (hidden_from(eye, points, walls) == blocked).all()


def test_a_cell_is_set_when_its_centre_is_inside():
    rng = random.Random(1)
    blobs = [shapely.Point(rng.uniform(0, 12), rng.uniform(0, 9)).buffer(rng.uniform(1, 3)) for _ in range(6)]
    region = shapely.union_all(blobs).difference(shapely.Point(5.1, 4.1).buffer(1))
    y, x = (np.indices((6 * CELLS, 9 * CELLS)) + 0.5) / CELLS
    assert (rasterise(region, 2, 1, 9, 6) == shapely.contains_xy(region, x + 2, y + 1)).all()
