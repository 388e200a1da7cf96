// The built-in box, as PDFs that were made with the site.

import { h, icon, toggle } from "../../../board/dom.js";
import { field } from "../../../board/fields.js";
import { tr } from "../../../board/words.js";
import { address, edition } from "../edition.js";
import { amend, language, query } from "./host.js";

const PAPERS = { a4: "A4", letter: "Letter" };
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO)$/;

/** @returns {Record<string, string[]>} Each part's icon, name and advice. */
function parts() {
  return {
    cards: ["cards", tr("Cards"), tr("Every card, with its back. Print on both sides, flipping on the long edge.")],
    learn: ["school", tr("Learn to play"), tr("One page with all that you need for a first game.")],
    rules: ["book-open-variant", tr("Rules"), tr("On whole pages, to read here or to print.")],
    booklet: ["book-open-page-variant", tr("Rules booklet"), tr("Print the booklet on both sides, flipping on the short edge.")],
    box: ["package-variant", tr("Tuck box"), tr("Print it on card, then cut, fold and glue.")],
    mat: ["view-column", tr("Front-line mat"), tr("Trim the sheets, and tape them side by side.")],
    reference: ["clipboard-text", tr("Player aids"), tr("A card for each player. Print them as you did the other cards.")],
    "starter-cards": [
      "cards",
      tr("Starter set"),
      tr("Only the cards that 2 to 5 players need. Print on both sides, flipping on the long edge."),
    ],
    "starter-box": ["package-variant", tr("Tuck box for Starter"), tr("Print it on card, then cut, fold and glue.")],
    "starter-rest": ["cards", tr("The rest after Starter"), tr("These cards and Starter make the whole box.")],
    "reinforcements-cards": [
      "account-multiple-plus",
      tr("Reinforcements"),
      tr("The expansion's 45 cards, with their backs. Print them as you did the others."),
    ],
    "reinforcements-leaflet": [
      "file-document-outline",
      tr("Reinforcements leaflet"),
      tr("It lists the new cards, and says which old ones to take out."),
    ],
    "reinforcements-rules": ["book-open-variant", tr("Reinforcements rules"), tr("The whole rules, with the new words and cards.")],
  };
}

/** @param {() => void} redraw The paper and the language are in the address. */
export function print(redraw) {
  /** @param {Record<string, string>} choice */
  const choose = (choice) => {
    amend(choice);
    redraw();
  };
  const { paper = LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4", printed = language() } = query();
  const size = new Intl.NumberFormat(language(), { style: "unit", unit: "kilobyte", maximumFractionDigits: 0 });
  const wanted = query().deck?.toLowerCase().startsWith("starter") ? "starter-cards" : "cards";
  const { [wanted]: first, ...others } = parts();
  const rows = Object.entries({ [wanted]: first, ...others }).map(([part, [picture, name, advice]]) => {
    const file = edition.box.find((each) => each.part === part && each.paper === paper && each.language === printed);
    if (!file) return null;
    const link = { href: address(file.path), download: `front-line-${part}-${paper}-${printed}.pdf`, "aria-label": `${name}, PDF` };
    return h(
      "li.item.short",
      { key: part },
      h("span.badge", {}, icon(picture)),
      h(".about-it", {}, h("h2", {}, name), h("p", {}, advice)),
      h(
        ".tools",
        {},
        h(
          "a.button.lead",
          { ...link, on: { gold: part === wanted } },
          icon("download"),
          h("span.two-lines", {}, "PDF", h("small", {}, size.format(file.bytes / 1000))),
        ),
      ),
    );
  });
  return [
    h("header.heading", {}, h("h1", {}, tr("Print the game"))),
    h(
      ".choices",
      {},
      field(
        tr("Paper"),
        Object.entries(PAPERS).map(([code, name]) => toggle(code === paper, () => choose({ paper: code }), name)),
      ),
      field(
        tr("Language"),
        Object.entries(edition.languages).map(([lang, name]) => toggle(lang === printed, () => choose({ printed: lang }), name, { lang })),
      ),
    ),
    h("ol.items", {}, rows),
    h(
      "p.aside",
      {},
      tr("Each file needs a connection the first time."),
      " ",
      tr("Print at 100%, never “fit to page”. For other layouts, your printer's offset or a deck of your own, use the full app."),
    ),
  ];
}
