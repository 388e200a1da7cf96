// The page's clock, as the tests need it. A test taps faster than anybody could look, so each tap
// moves the clock on by half a second. After `hurry(ms)` the clock stands still between taps, which
// are then exactly that far apart however busy the machine is.
(() => {
  const real = performance.now.bind(performance);
  let [pace, skipped, stopped] = [500, 0, null];
  performance.now = () => (stopped ?? real()) + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
  addEventListener("pointerdown", () => (skipped += pace), true);
  window.hurry = (ms) => {
    stopped ??= real();
    [pace, skipped] = [ms, skipped + 10_000];
  };
})();

// A show covers the line with a copy of it, which a test would find as well. It ends at once, unless `holdShows` is set:
// then it stands still at its start until the test finishes it, or taps.
{
  const { play } = Animation.prototype;
  Animation.prototype.play = function () {
    play.call(this);
    if (this.id === "show") this[window.holdShows ? "pause" : "finish"]();
  };
}

// Streamlit unfolds an expander over half a second, during which its controls slide from under a tap.
HTMLDetailsElement.prototype.animate = function (frames) {
  return Element.prototype.animate.call(this, frames, 0);
};
