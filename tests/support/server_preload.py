"""What the process that servers and workers are forked from has loaded. It takes seconds, and a fork does not."""

import gc

import uvicorn  # noqa: F401

import app.cli
import app.library.reading
import app.server  # noqa: F401
from app.live.warming import warm_up
from app.web.render.templates import compile_templates

compile_templates()
warm_up()
gc.freeze()
