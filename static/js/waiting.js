import "./controls.js";
import "./socket.js";
