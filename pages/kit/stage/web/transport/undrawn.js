// Undrawn rows go by their key, and cross again only when the server has dropped them.

import { undrawnRowsOf } from "../storage/database.js";

/** @param {import("./wire.js").Wire} wire @param {Json} request @param {() => boolean} isWanted */
export async function askWithRows(wire, request, isWanted) {
  let reply = await wire.ask(request);
  // The server may drop one scene's rows while another's travel, so whatever it has asked for goes along each time.
  const asked = new Set();
  while (isWanted() && reply?.needs_bulks?.some((/** @type {string} */ key) => !asked.has(key))) {
    for (const key of reply.needs_bulks) asked.add(key);
    const scenes = [request.scene, request.command?.args.scene].filter((scene) => asked.has(scene?.data?.bulk));
    reply = await wire.ask({ ...request, bulks: await undrawnRowsOf(scenes) });
  }
  return reply;
}
