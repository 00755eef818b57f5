/** @type {Promise<typeof import("./web/main.js")> | undefined} */
let stage;

/** Runs for each reply. @param {Delivery} delivery */
export default function deliver({ data, setStateValue }) {
  stage ??= load();
  stage.then((main) => main.receive(data, setStateValue));
}

async function load() {
  const url = (/** @type {string} */ path) => new URL(`component/${path}`, location.href).href;
  const add = (/** @type {string} */ tag, /** @type {object} */ values) =>
    new Promise((onload) =>
      document.head.append(Object.assign(document.createElement(tag), values, { onload, onerror: onload })),
    );
  const ready = add("script", { src: url(`${ASSETS.plotly}/plotly.min.js`) });
  const rel = (/** @type {string} */ file) => (file.endsWith(".css") ? "stylesheet" : "modulepreload");
  await Promise.all(ASSETS.files.map((file) => add("link", { rel: rel(file), href: url(`${ASSETS.web}/${file}`) })));
  const main = await import(url(`${ASSETS.web}/main.js`));
  main.start(ready);
  return main;
}
