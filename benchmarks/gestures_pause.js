// Lets a finger wait for the board, and then take a pause that costs no real time.
// The board drops a tap on a control that has only just appeared, so its clocks are moved on.

{
  let skipped = 0;
  const now = performance.now.bind(performance);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp")?.get;
  performance.now = () => now() + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return stamp?.call(this) + skipped;
    },
  });

  const pause = async () => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector("main.board[data-waiting='0']"));
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    await new Promise(requestAnimationFrame); // A show ends, and the guard on taps notes the time.
    skipped += 1000;
  };
  const page = Object.assign(window, { clicks: 0, pause });
  addEventListener("click", () => page.clicks++, { capture: true });
}
