// Sends a browser to what it can run, or says that it is too old. It must parse in any browser,
// so it is written in ES5. Its own tag holds the words: see browser.py.
(function (/** @type {Element} */ tag) {
  /** Streamlit's front end builds such patterns as it loads: Safari 17, Chrome 112. */
  function hasUnicodeSets() {
    return "unicodeSets" in RegExp.prototype;
  }

  /** The board's styles, and a mark of our minimums: `fromAsync` came with Safari 16.4. */
  function runsBoard() {
    return (
      (hasUnicodeSets() || "fromAsync" in Array) &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("color", "color-mix(in srgb, red, red)")
    );
  }

  /** Nothing below this script is parsed or run. */
  function halt() {
    if (window.stop) window.stop();
  }

  /** @param {string} name The attribute that holds the notice's HTML. */
  function showOnly(name) {
    halt();
    document.documentElement.appendChild(document.createElement("body"));
    document.body.innerHTML = tag.getAttribute(name) || "";
  }

  /** @type {(page: string, query: string) => string} The same page without Streamlit. */
  function plainAddress(page, query) {
    return "/board" + query + (page && (query ? "&" : "?") + "page=" + page);
  }

  if (!runsBoard()) {
    showOnly("data-too-old");
  } else if (tag.hasAttribute("data-board-only") && !hasUnicodeSets()) {
    if (!/^\/(print|decks|playtest)$/.test(location.pathname)) {
      halt();
      location.replace(plainAddress(location.pathname.slice(1), location.search));
    } else {
      showOnly("data-board-only");
      document.links[0].search = location.search;
    }
  }
})(/** @type {Element} */ (document.getElementById("fl-browser")));
