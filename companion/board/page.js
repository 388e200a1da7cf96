// Starts the plain page, which has no Streamlit. A watcher or a seat gets one game's board, and the referee the app.

import { httpTransport } from "./http.js";
import { laptop } from "./laptop.js";

const settings = JSON.parse(document.body.dataset.board ?? "{}");
if (settings.table) await (await import("./main.js")).mount(document.body, { ...settings, host: laptop }, httpTransport(settings.language));
else (await import("./app/on_laptop.js")).mount(document.body, settings);
