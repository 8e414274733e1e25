import "./controls.js";
import "./socket.js";
import "./offline.js";
