"""A table and one encounter, driven over REST. Creatures are called by their names."""

import json

from tests.support.server import HOST_KEY

_NAMES_A_CREATURE = ("creature", "target", "source", "before", "observer")


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


class Person:
    def __init__(self, table, key, seat=None):
        self.table, self.key, self.seat = table, key, seat

    def request(self, method, path, **options):
        return self.table.client.request(method, path, headers=bearer(self.key), **options)

    def _body(self, type, creature, fields):
        ids = self.table.ids
        fields = {"type": type, **({"creature": creature} if creature else {}), **fields}
        named = {
            name: ids.get(fields[name], fields[name]) for name in _NAMES_A_CREATURE if isinstance(fields.get(name), str)
        }
        lists = {"targets", "creatures"} & fields.keys()
        return fields | named | {key: [ids.get(name, name) for name in fields[key]] for key in lists}

    def send(self, type, creature=None, **fields):
        return self.request("POST", f"{self.table.path}/commands", json=self._body(type, creature, fields))

    def do(self, type, creature=None, **fields):
        """The log's words for what happened."""
        answer = ok(self.send(type, creature, **fields))
        self.created = answer["created"]
        return [event["text"] for event in answer["events"]]

    def refused(self, type, creature=None, **fields):
        """The refusal's code, once it is certain that nothing changed."""
        before = self.table.view()
        response = self.send(type, creature, **fields)
        assert 400 <= response.status_code < 500, response.text
        assert self.table.view() == before
        return response.json()["code"]

    def preview(self, type, creature=None, **fields):
        return ok(self.request("POST", f"{self.table.path}/previews", json=self._body(type, creature, fields)))

    def route(self, creature, to, **fields):
        return next(iter(self.preview("moves", creature, to=to, **fields)["routes"]), None)

    def upload(self, data, filename="map.dd2vtt"):
        return self.request("POST", f"{self.table.table_path}/imports", params={"filename": filename}, content=data)

    def imports(self, content, filename="file.json"):
        """The report on a file, which may be given as its JSON."""
        return ok(self.upload(content if isinstance(content, bytes) else json.dumps(content), filename))["files"][0]

    def view(self):
        return ok(self.request("GET", self.table.path))

    def page(self):
        return self.request("GET", f"/encounters/{self.table.encounter['id']}").text

    def log(self):
        return [
            event["text"] for entry in ok(self.request("GET", f"{self.table.path}/log")) for event in entry["events"]
        ]

    def names(self):
        return [creature["name"] for creature in self.view()["creatures"]]

    def __getitem__(self, name):
        return next(each for each in self.view()["creatures"] if each["id"] == self.table.ids[name])

    def effects(self, name):
        return {effect["name"]: effect["duration"] for effect in self[name]["effects"]}

    def answer(self, accept, **fields):
        return self.do("answer", prompt=self.view()["prompts"][0]["id"], accept=accept, **fields)


class Table(Person):
    """As its GM."""

    def __init__(self, client, width=30, height=20, made=None):
        self.client, self.ids = client, {}
        self.made = made or ok(client.post("/api/tables", json={"name": "Test"}, headers=bearer(HOST_KEY)))
        super().__init__(self, self.made["gm_key"])
        self.table_path = f"/api/tables/{self.made['id']}"
        if width:
            self.use(
                self.request(
                    "POST", f"{self.table_path}/encounters", json={"name": "Fight", "width": width, "height": height}
                )
            )

    def use(self, response):
        made = ok(response)
        self.encounter = made["files"][0] if "files" in made else made
        self.path = f"/api/encounters/{self.encounter['id']}"

    @property
    def socket_path(self):
        return f"/screens/{self.made['id']}/socket?encounter={self.encounter['id']}"

    def prepare(self, name="Next"):
        """Another encounter, which the GM then works in. Returns the path of the one before."""
        before = getattr(self, "path", None)
        self.use(self.request("POST", f"{self.table_path}/encounters", json={"name": name, "width": 20, "height": 20}))
        return before

    def show(self, path=None):
        self.path = path or self.path
        ok(self.request("PATCH", self.table_path, json={"shown": self.path.rpartition("/")[2]}))

    def party(self):
        """The sheets, by name."""
        return {each["sheet"]["name"]: each["sheet"] for each in ok(self.request("GET", f"{self.table_path}/party"))}

    def entry(self, id, **changes):
        """Of the library, once any changes are made."""
        url = f"{self.table_path}/library/{id}"
        if changes:
            ok(self.request("PATCH", url, json=changes))
        return ok(self.request("GET", url))

    def checkpoint(self):
        """A function that returns to it."""
        url = f"{self.path}/checkpoints"
        id = ok(self.request("POST", url, json={"name": "Then"}))["id"]
        return lambda: ok(self.request("POST", f"{url}/{id}/return"))

    def join(self, name="Mina"):
        joined = ok(self.client.post("/api/join", json={"invite": self.made["invite"], "name": name}))
        player = Person(self, joined["key"], joined["seat"])
        player.url = joined["url"]
        return player

    def add(self, name, at, **fields):
        self.do("add_creature", name=name, at=at, **fields)
        self.ids[name] = self.created
        return self.created

    def wall(self, start, to, kind="wall", **fields):
        self.do("add_walls", walls=[{"from": start, "to": to, "kind": kind, **fields}])
        return self.created

    def paint(self, kind, *squares, **fields):
        self.do("paint_terrain", kind=kind, squares=squares, **fields)

    def name_of(self, id):
        return next((name for name, each in self.ids.items() if each == id), None)

    @property
    def active(self):
        return self.name_of(self.view()["active"])

    @property
    def order(self):
        return list(map(self.name_of, self.view()["order"]))

    @property
    def asked(self):
        return next((self.name_of(prompt["creature"]) for prompt in self.view()["prompts"]), None)

    def next(self, turns=1):
        return [text for _ in range(turns) for text in self.do("end_turn", self.active)]

    def caught(self, index=0):
        return set(map(self.name_of, self.view()["areas"][index]["creatures"]))

    def map(self):
        return ok(self.request("GET", f"{self.path}/map"))


def strike(name="Sword", bonus=10, damage="1d8+4 slashing", *traits, **more):
    return {"name": name, "bonus": bonus, "damage": damage, "traits": traits, **more}
