"""An encounter on a real database, driven without HTTP, for tests that send thousands of commands."""

import asyncio
import random
import tempfile
from pathlib import Path

from pydantic import TypeAdapter

from app.api.access import Visit
from app.api.views import events_seen, view_of
from app.encounter.board.view import GM, ONLOOKER, view
from app.encounter.commands.union import AnyCommand
from app.encounter.model.scene import Scene
from app.live.campaign import Campaign
from app.live.hall import Hall
from app.settings import Settings
from app.storage.journal import as_rows
from app.web.push.screen import Screen

_COMMAND = TypeAdapter(AnyCommand)


class Game:
    """Its dice and ids come from `rng`."""

    def __init__(self, seed):
        self.folder, self.loop, self.rng = tempfile.TemporaryDirectory(), asyncio.new_event_loop(), random.Random(seed)
        self.hall = Hall(Settings(data=Path(self.folder.name)))
        self.hall.dice = lambda sides: self.rng.randint(1, sides)
        self.hall.new_id = lambda: f"{self.rng.getrandbits(48):x}"
        self.table = self.run(self.hall.directory.add_table("Test"))
        self.campaign = Campaign(self.hall, self.table.id)
        self.encounter = self.run(self.campaign.add_encounter("Fight", as_rows([Scene(width=8, height=8)])))
        self.room = self.run(self.hall.room(self.encounter.id))

    def close(self):
        self.hall.close()
        self.loop.close()
        self.folder.cleanup()

    @property
    def state(self):
        return self.room.state

    def run(self, coroutine):
        return self.loop.run_until_complete(coroutine)

    def do(self, sender=GM, /, **command):
        result = self.run(self.campaign.execute(self.encounter.id, sender, _COMMAND.validate_python(command)))
        return events_seen(result.events)

    def screen(self, viewer):
        return Screen(Visit(self.hall, viewer, self.encounter), self.room).contents()

    def assert_the_newest_entry_undoes(self, before):
        after = self.state.entities()
        self.do(type="go_back", entry=self.room.log(GM)[-1].id)
        assert self.state.entities() == before
        self.do(type="redo")
        assert self.state.entities() == after

    def assert_that_it_loads_as_it_is(self):
        loaded = self.room.journal.load()
        assert loaded.entities() == self.state.entities()
        for viewer in (GM, ONLOOKER):
            assert view_of(view(loaded, viewer)) == view_of(view(self.state, viewer))
            assert self.screen(viewer)["ground"]
