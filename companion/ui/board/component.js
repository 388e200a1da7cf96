// What Streamlit calls, on every run of the page. The board outlives reruns and reconnections.

const mounted = new WeakMap();

export default function ({ parentElement, data }) {
  const settings = JSON.stringify(data);
  const unmount = () => {
    mounted.get(parentElement)?.removal.then((remove) => remove());
    mounted.delete(parentElement);
  };
  if (mounted.get(parentElement)?.settings !== settings) {
    unmount();
    const board = import(`${location.origin}/board/main.js`);
    const removal = board.then(({ mount }) => mount(parentElement, data));
    mounted.set(parentElement, { settings, removal });
  }
  return unmount;
}
