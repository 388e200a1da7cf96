// The board's own labels, from the same catalogue as the rest of the app.

let messages = {};

export async function loadWords(language) {
  if (language === "en") return void (messages = {});
  const response = await fetch(`/api/words?lang=${language}`);
  if (response.ok) messages = await response.json();
}

export function tr(template, values = {}) {
  return (messages[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
