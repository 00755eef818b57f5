/** @type {Promise<typeof import("./web/main.js")> | undefined} */
let stage;

/** Runs for each reply. @param {Delivery} delivery */
export default function deliver({ data, setStateValue }) {
  stage ??= load(data);
  stage.then((main) => main.receive(data, setStateValue));
}

/** @param {Uint8Array} opening The first reply. */
async function load(opening) {
  const url = (/** @type {string} */ path) => new URL(`component/${path}`, location.href).href;
  const make = (/** @type {string} */ tag, /** @type {object} */ values) =>
    Object.assign(document.createElement(tag), values);
  const add = (/** @type {string} */ tag, /** @type {object} */ values) =>
    new Promise((onload, onerror) => document.head.append(make(tag, { ...values, onload, onerror })));

  // Styled here and put outside the body, since our style sheets may be missing, or be hiding the body's strangers.
  const warning = make("div", { role: "alert" });
  warning.style.cssText =
    "position:fixed;z-index:9999999;inset:0 0 auto;padding:1em;background:#fe9;color:#000;font:16px sans-serif";
  let failing = 0;
  /** @param {() => Promise<unknown>} attempt */
  async function retry(attempt, wait = 1000) {
    warning.textContent = JSON.parse(new TextDecoder().decode(opening)).setup.words.not_loaded;
    if (!failing++) document.documentElement.append(warning);
    await new Promise((resolve) => setTimeout(resolve, wait));
    await attempt().catch(() => retry(attempt, Math.min(2 * wait, 8000)));
    if (!--failing) warning.remove();
  }
  const persist = (/** @type {() => Promise<unknown>} */ attempt) => attempt().catch(() => retry(attempt));

  const ready = persist(() => add("script", { src: url(`${ASSETS.plotly}/plotly.min.js`) }).then(() => Plotly));
  const [styles, modules] = [".css", ".js"].map((end) =>
    ASSETS.files.filter((file) => file.endsWith(end)).map((file) => url(`${ASSETS.web}/${file}`)),
  );
  const preloaded = Promise.all(modules.map((href) => add("link", { rel: "modulepreload", href })));
  // A browser never fetches a failed module again, so once it can be had the page starts over. Nothing is open yet.
  const restarted = preloaded.catch(({ target }) =>
    retry(async () => ((await fetch(target.href)).ok ? new Promise(() => location.reload()) : Promise.reject())),
  );
  await Promise.all(styles.map((href) => persist(() => add("link", { rel: "stylesheet", href }))));
  const main = await import(url(`${ASSETS.web}/main.js`)).catch((error) => restarted.then(() => Promise.reject(error)));
  main.start(ready);
  return main;
}
