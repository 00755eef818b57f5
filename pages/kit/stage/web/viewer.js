// An exported HTML file: the board, and a player for the one reel that the file holds.

import { Board } from "./board/board.js";
import { find, findAll } from "./common/dom.js";
import { words } from "./common/wording.js";
import { player } from "./controls/slider.js";
import { valueAt, withValue } from "./session/paths.js";
import { unpack } from "./session/reels.js";

export function start() {
  /** @type {ExportedPage} */
  const content = JSON.parse(find("#content").textContent);
  Object.assign(words, content.words);
  const frames = new Map(content.frames);
  const nothing = () => {};
  /** @type {Driver} */
  const driver = {
    ...{ begin: nothing, end: nothing, set: nothing, command: nothing, watch: nothing, pick: nothing },
    scene: content.scene,
    interruptions: 0,
    busy: false,
    isReady: () => true,
    slide(slider, wanted) {
      const value = frames.has(wanted) ? wanted : valueAt(this.scene, slider.path);
      this.scene = withValue(this.scene, slider.path, value);
      board.show(unpack(/** @type {PackedFrame} */ (frames.get(value)), content.parts), false);
      for (const control of findAll("input, button, select", board.node)) control.disabled = true;
      reel.update({ ...slider, value });
    },
  };
  const board = new Board(find("[data-stage]"), driver);
  const reel = player(driver, content.slider);
  find(".reel").append(reel.node);
  driver.slide(content.slider, content.slider.value);
  addEventListener(
    "keydown",
    ({ key, target }) => key === " " && target === document.body && find('.reel [data-player="play"]').click(),
  );
}
