// Sends the taps that wait in this browser, and has the page drawn again with them. See waiting_taps.py.

const RETRY_MS = 1000;

/** @type {WeakMap<HTMLElement, () => void>} How to stop each element's sending. */
const sending = new WeakMap();

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{table: string, language: string}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @param {Component} component */
export default function ({ parentElement, data, setStateValue }) {
  let stopped = false;
  const stop = () => {
    stopped = true;
    sending.delete(parentElement);
  };
  const send = async () => {
    const modules = ["waiting", "http"].map((name) => import(`${location.origin}/board/${name}.js`));
    const [{ sendWaitingTaps }, { httpTransport }] = await Promise.all(modules);
    let shown = "";
    while (!stopped) {
      const { sent, unsaved } = await sendWaitingTaps(httpTransport(data.language), data.table);
      const changed = String(unsaved) !== shown || (sent && !unsaved.length);
      // The time makes each report a change, at which Streamlit runs the page again.
      if (changed && !stopped) setStateValue("report", { unsaved, time: Date.now() });
      shown = String(unsaved);
      // Further taps can only come from another tab.
      await new Promise((done) =>
        unsaved.length ? setTimeout(done, RETRY_MS) : document.addEventListener("visibilitychange", done, { once: true }),
      );
    }
  };
  if (!sending.has(parentElement)) {
    sending.set(parentElement, stop);
    send();
  }
  return sending.get(parentElement);
}
