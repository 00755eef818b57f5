// The address bar, and the choices that travel in it.

import { thisBrowser } from "./stores.js";

const CLOUD_FRAME = "/~/+/";
const opening = new URLSearchParams(location.search);

/** @param {string} name @param {string[]} known */
function chosen(name, known) {
  return [opening.get(name), thisBrowser.get(name)].find((value) => known.includes(value)) ?? null;
}

export const wasReloaded = performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "reload");

export const choices = {
  /** Null follows the browser. @type {string | null} */
  lang: chosen("lang", ["en", "zh"]),
  notation: chosen("notation", ["theta", "wb"]) ?? "theta",
  present: opening.get("present") === "1",
  hide: (opening.get("hide") ?? "").split(",").filter(Boolean),
};

export function locale() {
  return { lang: choices.lang ?? (navigator.language.startsWith("zh") ? "zh" : "en"), notation: choices.notation };
}

/** Whether a page is in the chosen language and notation. @param {Setup} setup */
export function isInLocale({ lang, notation }) {
  return lang === locale().lang && notation === locale().notation;
}

/** The query of the address bar and of shared links, up to the scene's token. @param {typeof choices} chosen */
function queryOf({ lang, notation, present, hide }) {
  const values = { lang, notation: notation === "wb" && notation, present: present && "1", hide: hide.join() };
  const query = new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  query.set("s", "");
  return `?${query}`.replaceAll("%2C", ",");
}

/** @param {string | null} token */
export function writeAddress(token) {
  const search = token ? queryOf(choices) + token : queryOf(choices).slice(0, -"&s=".length);
  if (search === location.search) return;
  history.replaceState(history.state, "", location.pathname + search);
  // Community Cloud shows the app in a frame of the same origin, and takes the address from this message.
  if (location.pathname.includes(CLOUD_FRAME))
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, location.origin);
}

/** A link for others, outside Community Cloud's frame, that lacks only its token. @param {Record<string, string[]>} form */
export function linkFor({ present, hide = [] }) {
  const query = queryOf({ ...locale(), present: Boolean(present), hide });
  return location.origin + location.pathname.replace(CLOUD_FRAME, "/") + query;
}
