// Shows a change as it happened: one position at a time. The page is already in its final state,
// so nothing waits for an animation.

const STEP_MS = 170;
const LONGEST_MS = 700;

export function animate(root, before, after, dropped) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const told = after.story?.frames;
  const continues = after.redo === null && String(told?.[0]) === String(before.line);
  const frames = continues ? told : [before.line, after.line];
  const moved = String(before.line) !== String(after.line);
  const columns = moved ? [...root.querySelectorAll(".column")] : [];
  const boxes = columns.map((column) => column.getBoundingClientRect());

  for (const card of root.querySelectorAll(".comrade")) {
    const seat = Number(card.dataset.seat);
    if (after.hp[seat] !== before.hp[seat]) {
      const pulse = [{ scale: 1.35 }, { scale: 1 }];
      card.querySelector(".hp b").animate(pulse, { duration: 220, easing: "ease-out" });
    }
    if (!moved || seat === dropped) continue;
    const home = boxes[after.line.indexOf(seat)];
    const places = frames.map((line) => boxes[line.indexOf(seat)] ?? home);
    if (places.every((box) => box === home)) continue;
    const path = places.map((box) => ({
      transform: `translate(${box.left - home.left}px, ${box.top - home.top}px)`,
      easing: "ease-in-out",
      zIndex: after.story?.movers.includes(seat) ? 3 : 2,
    }));
    card.animate(path, Math.min(STEP_MS * (frames.length - 1), LONGEST_MS));
  }
}
