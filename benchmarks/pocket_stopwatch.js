// Notes how long after the page was opened its table was painted, and its worker said "ready".

const opening = {
  table: new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".line .comrade")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true });
  }),
  ready: new Promise((done) => {
    window.Worker = class extends Worker {
      /** @param {ConstructorParameters<typeof Worker>} given */
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.ready && done(performance.now()));
      }
    };
  }),
};
Reflect.set(window, "opening", opening);
