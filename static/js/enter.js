// Trades the key in the link's fragment for a cookie. It is put inside its page, under a hash in the page's policy.
addEventListener("hashchange", () => location.reload());
const body = JSON.stringify({ key: decodeURIComponent(location.hash.slice(1)) });
fetch("/enter", { method: "POST", headers: { "content-type": "application/json" }, body })
  .then((response) => response.json())
  .catch(() => ({}))
  .then(({ url, message }) => {
    if (url) return location.replace(url);
    document.body.append(document.querySelector("template").content);
    const line = document.getElementById("message");
    line.textContent = message ?? line.dataset.offline;
  });
