// Times from an input to the end of the frame that shows its picture, the same way for ThetaLab and the baseline.

(() => {
  let input = 0;
  /** @type {number[]} */
  const laps = [];
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now()), { priority: "user-blocking" })),
    );

  /** @type {string | null} */
  let awaited = "load";
  let started = true;

  async function drawn() {
    if (!awaited || !started) return;
    awaited = null;
    laps.push((await painted()) - input);
  }

  for (const type of ["pointermove", "pointerup", "click", "change"]) {
    const start = (/** @type {Event} */ event) => {
      if (awaited !== type || started) return;
      input = event.timeStamp;
      started = true;
    };
    addEventListener(type, start, { capture: true });
    // A drag starts at the raw event, and its picture can come before the move that waits for a display frame.
    if (type === "pointermove") addEventListener("pointerrawupdate", start, { capture: true });
  }

  const watched = new WeakSet();
  let frame = "0";
  new MutationObserver(() => {
    const stage = /** @type {HTMLElement | null} */ (document.querySelector("[data-stage]"));
    if (stage && stage.dataset.frame !== frame && stage.ariaBusy === "false" && !stage.querySelector("progress")) {
      frame = stage.dataset.frame ?? "";
      drawn();
    }
    const chart = /** @type {any} */ (document.querySelector(".stPlotlyChart .js-plotly-plot"));
    if (chart?.on && !watched.has(chart)) {
      watched.add(chart);
      chart.on("plotly_afterplot", drawn);
      drawn();
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-frame", "aria-busy"] });

  Object.assign(window, {
    laps,
    /** Time the next event of this type. @param {string} type */
    arm(type) {
      laps.length = 0;
      awaited = type;
      started = false;
    },
  });
})();
