// The GM's table screen: a player's, with the tools that change the map.
import "./table.js";
import { tools, useTool } from "./pointer.js";
import { library } from "./tools/library.js";
import { align, draw, fog, force, lights, put, terrain } from "./tools/map.js";
import { landing, landmarks } from "./tools/setting.js";
import { erase, walls } from "./tools/walls.js";

Object.assign(tools, { align, draw, erase, fog, force, landing, landmarks, library, lights, put, terrain, walls });

if (location.hash === "#align") useTool("align");
if (location.hash === "#landing") useTool("landing", JSON.parse(sessionStorage.landing));
