// Mounts boards in a page that stays, and lists the timers, streams and listeners that they have running.
() => {
  const running = new Map();
  const track = (key, kind) => {
    const caller = new Error().stack.match(/\/board\/[\w/]+\.js/);
    if (caller) running.set(key, `${kind} in ${caller[0]}`);
  };
  /** Calls `after(receiver, result, ...arguments)` after each call of a method. */
  const spy = (owner, name, after) => {
    owner[name] = new Proxy(owner[name], {
      apply(method, receiver, given) {
        const result = method.apply(receiver, given);
        after(receiver ?? window, result, ...given);
        return result;
      },
    });
  };

  const { setTimeout: later } = window;
  spy(window, "setInterval", (_, timer) => track(timer, "interval"));
  spy(window, "setTimeout", (_, timer, action, ms) => (track(timer, "timeout"), later(() => running.delete(timer), ms)));
  for (const name of ["clearInterval", "clearTimeout"]) spy(window, name, (_, result, timer) => running.delete(timer));
  for (const { prototype } of [EventSource, BroadcastChannel]) spy(prototype, "close", (stream) => running.delete(stream));
  spy(BroadcastChannel.prototype, "postMessage", (channel) => track(channel, "channel"));
  spy(EventTarget.prototype, "removeEventListener", (_, result, type, listener) => running.delete(listener));
  spy(EventTarget.prototype, "addEventListener", (target, _, type, listener, options) => {
    if (target instanceof EventSource) track(target, "stream");
    if (target !== window && target !== document) return;
    track(listener, `${type} listener`);
    options?.signal?.addEventListener("abort", () => running.delete(listener));
  });

  window.running = () => [...running.values()];
  window.mountBoard = async (table) => {
    const [{ mount }, { httpTransport }, { laptop }] = await Promise.all(
      ["main", "http", "laptop"].map((name) => import(`/board/${name}.js`)),
    );
    document.body.replaceChildren();
    window.unmount = await mount(document.body, { table, language: "en", languages: {}, host: laptop }, httpTransport("en"));
  };
};
