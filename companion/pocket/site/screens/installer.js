// Chrome's offer to install the app. It comes once, soon after the page has loaded.

/** @type {(Event & {prompt: () => Promise<unknown>}) | null} */
let offer = null;

export const installer = {
  done: false,
  get ready() {
    return offer !== null;
  },
  async ask() {
    const taken = offer;
    offer = null;
    await taken?.prompt();
  },
};

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // Its own banner could cover a game.
  offer = /** @type {typeof offer} */ (event);
});
addEventListener("appinstalled", () => (installer.done = true));
