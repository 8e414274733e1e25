import { asMe } from "./net.js";
import { element, say, toast, words } from "./toasts.js";

/** fetch cannot report an upload's progress, so this is XMLHttpRequest. */
export function upload(url, file) {
  const card = toast(say("uploading", file.name), { seconds: 0 });
  const bar = card.appendChild(element("progress", { max: file.size || 1, value: 0 }));
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", asMe(`${url}?filename=${encodeURIComponent(file.name)}`));
    request.responseType = "json";
    request.upload.onprogress = (event) => (bar.value = event.loaded);
    request.upload.onload = () => {
      card.firstChild.textContent = say("reading", file.name);
      bar.removeAttribute("value");
    };
    request.onloadend = () => {
      const answer = { ok: request.status === 200, message: words.offline, ...request.response };
      card.remove();
      if (!answer.ok) toast(`${file.name}: ${answer.message}`, { kind: "refusal", seconds: 20 });
      resolve(answer);
    };
    request.send(file);
  });
}
