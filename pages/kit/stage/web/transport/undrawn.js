// Undrawn rows go by their key, and cross again only when the server has dropped them.

import { undrawnRowsOf } from "../storage/database.js";

/** @param {import("./wire.js").Wire} wire @param {StageRequest} request @param {() => boolean} isWanted */
export async function askWithRows(wire, request, isWanted) {
  let reply = await wire.ask(request);
  const scenes = /** @type {(Scene | undefined)[]} */ ([request.scene, request.command?.args?.scene]);
  // The server may drop one scene's rows while another's travel, so whatever it has asked for goes along each time.
  const asked = new Set();
  while (isWanted() && reply?.needs_undrawn?.some((key) => !asked.has(key))) {
    for (const key of reply.needs_undrawn) asked.add(key);
    reply = await wire.ask({
      ...request,
      undrawn: await undrawnRowsOf(scenes.filter((scene) => asked.has(scene?.data?.bulk))),
    });
  }
  return reply;
}
