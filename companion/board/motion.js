// Shows a change as it happened: one position at a time. The page is already in its final state,
// so nothing waits for an animation.

const STEP_MS = 170;
const LONGEST_MS = 700;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** Where the positions are. Ask before redrawing, when the answer costs no layout. */
export function places(root) {
  return [...root.querySelectorAll(".column")].map((column) => column.getBoundingClientRect());
}

export function animate(root, before, after, dropped, earlier, slower = 1) {
  if (STILL.matches) return;
  const told = after.story?.frames;
  const continues = after.redo === null && String(told?.[0]) === String(before.line);
  const frames = continues ? told : [before.line, after.line];
  const moved = String(before.line) !== String(after.line);
  const boxes = before.line.length === after.line.length && earlier.length ? earlier : places(root);

  for (const card of root.querySelectorAll(".comrade")) {
    const seat = Number(card.dataset.seat);
    if (after.hp[seat] !== before.hp[seat]) {
      const pulse = [{ scale: 1.35 }, { scale: 1 }];
      card.querySelector(".hp b").animate(pulse, { duration: 220, easing: "ease-out" });
    }
    if (!moved || seat === dropped) continue;
    const home = boxes[after.line.indexOf(seat)];
    const stops = frames.map((line) => boxes[line.indexOf(seat)] ?? home);
    if (stops.every((box) => box === home)) continue;
    const path = stops.map((box) => ({
      transform: `translate(${box.left - home.left}px, ${box.top - home.top}px)`,
      easing: "ease-in-out",
      zIndex: after.story?.movers.includes(seat) ? 3 : 2,
    }));
    card.animate(path, slower * Math.min(STEP_MS * (frames.length - 1), LONGEST_MS));
  }
}
