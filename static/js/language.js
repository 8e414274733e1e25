// A choice of language is kept in a cookie. Without one the server goes by the browser's.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-language]")) return;
  document.cookie = `fivefoot-language=${target.value}; path=/; max-age=34560000; samesite=lax`;
  location.reload();
});
