// Times one tap inside the page, from the moment that the finger lifts.
// `shown` and `saved` return values that the tap will change. The result is left in `window.lap`.

window.startStopwatch = (shown, saved) => {
  const before = { shown: shown(), saved: saved() };
  let lifted = null;
  addEventListener("pointerup", (event) => (lifted = event.timeStamp), { capture: true, once: true });

  const change = (read, old) =>
    new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (read() === old) return;
        observer.disconnect();
        done();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    });
  // A message posted from an animation frame arrives once that frame has been painted.
  const painted = () =>
    new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      requestAnimationFrame(() => channel.port2.postMessage(null));
    });
  const elapsed = () => performance.now() - lifted;

  window.lap = Promise.all([
    change(shown, before.shown).then(painted).then(elapsed),
    change(saved, before.saved).then(elapsed),
  ]);
};
