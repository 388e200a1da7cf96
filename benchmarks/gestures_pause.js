// Lets a finger wait for the board, and then take a pause that costs no real time.
// The board drops a tap on a control that has only just appeared, so its clocks are moved on.

{
  let skipped = 0;
  const now = performance.now.bind(performance);
  const { get: stamp } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  performance.now = () => now() + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return stamp.call(this) + skipped;
    },
  });

  window.clicks = 0;
  addEventListener("click", () => window.clicks++, { capture: true });

  window.pause = async () => {
    const board = document.querySelector("main.board");
    do await new Promise(requestAnimationFrame);
    while (board.dataset.waiting !== "0");
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    skipped += 1000;
  };
}
