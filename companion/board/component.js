// What Streamlit calls, on every run of the page. The app outlives reruns and reconnections.

const mounted = new WeakMap();

export default function ({ parentElement, data }) {
  const settings = JSON.stringify(data);
  const unmount = () => {
    mounted.get(parentElement)?.removal.then((remove) => remove());
    mounted.delete(parentElement);
  };
  if (mounted.get(parentElement)?.settings !== settings) {
    unmount();
    const removal = import(`${location.origin}/board/app/on_laptop.js`).then(({ mount }) => mount(parentElement, data));
    mounted.set(parentElement, { settings, removal });
  }
  return unmount;
}
