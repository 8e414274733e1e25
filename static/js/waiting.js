import "./controls.js";
import "./socket.js";
import "./offline.js";

// The encounter may have been shown meanwhile.
addEventListener("online", () => location.reload());
