// The user's own deck: scenes with captions, kept in this browser.

import { find, findAll, make, words } from "./dom.js";
import { showSlide } from "./guide.js";
import { notify } from "./shell.js";
import { slides, thisBrowser } from "./storage.js";

/** @param {Slide[]} deck */
function store(deck) {
  if (!thisBrowser.set("deck", deck)) notify(words.not_stored);
}

/** Opening a file adds to the deck and replaces nothing. @param {Slide[]} more */
export function addSlides(more) {
  store([...slides(), ...more]);
  listSlides();
}

/** @param {(deck: Slide[]) => unknown} change */
function edit(change) {
  const deck = slides();
  change(deck);
  store(deck);
}

export function listSlides() {
  const lines = slides().map((slide, index, all) => {
    /** @param {string} name @param {string} glyph @param {(deck: Slide[]) => unknown} change */
    function button(name, glyph, change, disabled = false) {
      function click() {
        edit(change);
        listSlides();
      }
      return Object.assign(
        make("button", { class: "bare", "aria-label": `${words[name]} ${index + 1}`, click }, glyph),
        { disabled },
      );
    }
    const caption = make("input", { value: slide.caption, "aria-label": `${words.caption} ${index + 1}` });
    caption.addEventListener("input", () => edit((deck) => (deck[index].caption = caption.value)));
    return make(
      "li",
      {},
      make(
        "button",
        { class: "bare", title: words.show, click: () => showSlide(index) },
        find(`nav [data-value="${slide.lesson}"]`).title,
      ),
      caption,
      button("earlier", "↑", (deck) => deck.splice(index - 1, 0, ...deck.splice(index, 1)), index === 0),
      button("later", "↓", (deck) => deck.splice(index + 1, 0, ...deck.splice(index, 1)), index === all.length - 1),
      button("remove", "×", (deck) => deck.splice(index, 1)),
    );
  });
  find("[data-slides]").replaceChildren(...lines);
  for (const button of findAll("[data-needs-slides]")) button.disabled = !lines.length;
}
