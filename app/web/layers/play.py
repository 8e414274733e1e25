"""The layers that show the play and are the same for all who share a view: tokens, areas, order and log."""

from app.web.layers.areas import AREA_LAYERS
from app.web.layers.landmarks import LANDMARK_LAYERS
from app.web.layers.log import LOG_LAYERS
from app.web.layers.order import ORDER_LAYERS
from app.web.layers.tokens import TOKEN_LAYERS

PLAY_LAYERS = AREA_LAYERS | TOKEN_LAYERS | ORDER_LAYERS | LOG_LAYERS | LANDMARK_LAYERS
