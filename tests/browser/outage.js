// A referee who presses buttons at random, on a board whose network can fail or lag.
//
// `play` mounts a board of its own and returns what it pressed, by
// meaning. Given the presses of an earlier game it repeats them, and fails if one is not on screen.
// A press that is told to wait does not count, and brings the network back.

export async function play(table, seed, network, count, script) {
  const { mount } = await import("/board/main.js");
  const { httpTransport } = await import("/board/http.js");
  const { laptop } = await import("/board/laptop.js");
  const { meaningOf } = await import("/board/taps.js");
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  localStorage.clear(); // The targets that were laid lately.
  const real = httpTransport("en");
  let [down, lag, open] = [false, Promise.resolve(), 0];
  const ask = async (...request) => {
    if (down) return null;
    open += 1;
    const answer = await real.ask(...request);
    await lag;
    open -= 1;
    return answer;
  };
  const parent = document.body.appendChild(document.createElement("div"));
  parent.hidden = true; // Painting would be most of the work.
  const remove = await mount(parent, { table, language: "en", languages: {}, host: laptop }, { ...real, ask });
  const root = parent.querySelector("main");
  const moment = () => new Promise((done) => setTimeout(done));
  let answer = () => {};
  const settle = async () => {
    down = false;
    answer();
    dispatchEvent(new Event("online"));
    const limit = Date.now() + 20_000;
    do {
      await moment();
      if (Date.now() > limit) throw new Error(`${network}: the taps are never saved`);
    } while (open || root.dataset.waiting !== "0");
  };
  const buttons = () => [...(root.querySelector("dialog[open]") ?? root).querySelectorAll("button:enabled")];
  const find = (meaning) => buttons().find((button) => meaningOf(button) === meaning);
  const weights = [
    [
      ".fork, .top > .square, .read, [type=submit], .won ~ * .lead, .alerts *, [aria-label^=Read], .tray > :has(.icon:not(.marker *)), [aria-label^=All]",
      0,
    ],
    [".lead, .choice, .dialog-top button, .editor .done", 6],
    [".undo, .face, .actions .row *", 2],
    [".tile, .slot, dialog *", 0.4],
    ["*", 1],
  ];
  const any = () => {
    const all = buttons().map((button) => [button, weights.find(([kind]) => button.matches(kind))[1]]);
    let left = random() * all.reduce((sum, [, weight]) => sum + weight, 0);
    return meaningOf(all.find(([, weight]) => (left -= weight) < 0)[0]);
  };

  const told = { presses: [], unanswered: 0, waits: 0 };
  await settle();
  for (let index = 0; index < (script?.length ?? count); index += 1) {
    if (network === "online" || random() < 0.04) await settle();
    if (network === "offline") down = true;
    if (network === "slow" && root.dataset.waiting === "0") {
      await settle();
      lag = new Promise((done) => (answer = done));
    }
    const meaning = script?.[index] ?? any();
    if (!find(meaning)) await settle();
    if (!find(meaning)) throw new Error(`${network}: no “${meaning}” after ${told.presses.slice(-8).join(" | ")}`);
    const early = root.dataset.waiting !== "0";
    const before = root.innerHTML;
    find(meaning).click();
    await moment();
    if (root.querySelector(".notice, .dialog-notice:not(:empty)")?.textContent.includes("has to wait")) {
      told.waits += 1;
      await settle();
      continue;
    }
    if (network === "slow" && root.innerHTML === before)
      await settle(); // It is held.
    else if (early) told.unanswered += 1;
    told.presses.push(meaning);
  }
  await settle();
  told.aside = root.querySelector(".aside-taps")?.textContent ?? "";
  remove();
  return told;
}
