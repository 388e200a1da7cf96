// Dark unless this device chose light, with `?theme=light` or `frontlineTheme("light")`.
// Streamlit remembers a theme for each page and would follow the system, so it is told first.
(() => {
  const OURS = "frontline_theme";
  let theme = new URLSearchParams(location.search).get("theme");
  try {
    theme = (theme ?? localStorage.getItem(OURS)) === "light" ? "light" : "dark";
    localStorage.setItem(OURS, theme);
    const name = theme === "light" ? "Light" : "Dark";
    localStorage.setItem(`stActiveTheme-${location.pathname}-v2`, JSON.stringify(name));
  } catch {
    theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  }
  document.documentElement.dataset.theme = theme;
  document.documentElement.style.background = theme === "light" ? "#fbf6ea" : "#1d1b19";

  window.frontlineTheme = (chosen) => {
    const address = new URL(location.href);
    address.searchParams.delete("theme");
    localStorage.setItem(OURS, chosen);
    history.replaceState(history.state, "", address);
    location.reload();
  };
})();
