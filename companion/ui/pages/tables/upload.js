// The two controls of the file that moves everything. They use routes of ours, because Streamlit's
// own would hold the whole file in memory.

/** @typedef {Record<"export" | "choose" | "busy" | "unreachable" | "language", string>} Words */

/** @param {{parentElement: HTMLElement, data: Words, setTriggerValue: (name: string, value: unknown) => void}} component */
export default function ({ parentElement, data, setTriggerValue }) {
  if (!parentElement.querySelector(".fl-moving")) {
    parentElement.insertAdjacentHTML("beforeend", '<div class="fl-moving"><a download></a><button type="button"></button></div>');
  }
  const link = /** @type {HTMLAnchorElement} */ (parentElement.querySelector("a"));
  const button = /** @type {HTMLButtonElement} */ (parentElement.querySelector("button"));
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const setBusy = (/** @type {boolean} */ busy) => Object.assign(button, { disabled: busy, textContent: busy ? data.busy : data.choose });

  Object.assign(link, { href: `/api/everything?lang=${data.language}`, textContent: data.export });
  setBusy(button.disabled);
  const answerTo = (/** @type {Promise<Response>} */ sent) =>
    sent.then((response) => response.json()).catch(() => ({ notice: data.unreachable }));
  link.onclick = async () => {
    const answer = await answerTo(fetch(`/api/everything/left-out?lang=${data.language}`, { keepalive: true }));
    if (!answer.whole) setTriggerValue("answer", answer);
  };
  // Safari tells only an input that is in the page of its file.
  button.onclick = () => parentElement.appendChild(input).click();
  input.oncancel = () => input.remove();
  input.onchange = async () => {
    const body = input.files?.[0];
    if (!body) return;
    setBusy(true);
    const sent = fetch(`/api/everything/import?lang=${data.language}`, {
      method: "POST",
      headers: { "Content-Type": "application/octet-stream" },
      body,
    });
    const answer = await answerTo(sent);
    input.value = "";
    input.remove();
    setBusy(false);
    setTriggerValue("answer", answer);
  };
}
