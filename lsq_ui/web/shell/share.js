/** The share dialog: this view as a link and as a QR code. */
import { MAX_DRAGGED_POINTS, MAX_LINK_POINTS } from "../generated/constants.js";
import { download, find, setText, setVisible } from "./dom.js";
import { dataEntries, packed } from "./link.js";

/** @typedef {import("./lab.js").Lab} Lab */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** A link that brings anyone to this view, values included; null if the data are too many. @param {Lab} lab */
function linkToView(lab) {
  const { configuration } = lab.host;
  const { data } = lab.samples;
  const entries = dataEntries(data) ?? (data === configuration.data ? [] : null);
  if (!entries) return null;
  // Whoever follows the link has a screen of their own, and no use for how the lecture left the other pages.
  const elsewhere = lab.settings.present ? configuration.beats.filter((beat) => beat.page !== lab.page) : [];
  const personal = ["present", "beat", "theme", ...elsewhere.flatMap((beat) => Object.keys(beat.settings))];
  const url = lab.address.of(lab.page, entries, { ...lab.settings, ...lab.defaults(personal) });
  const shared = configuration.sharedOrigin && LOOPBACK.test(url.hostname);
  return shared ? new URL(url.pathname + url.search, configuration.sharedOrigin) : url;
}

/** @param {Lab} lab */
export async function openShare(lab) {
  /** @type {HTMLDialogElement} */
  const dialog = find(lab.root, "dialog.share");
  /** @type {HTMLImageElement} */
  const image = find(dialog, "img");
  /** @type {HTMLInputElement} */
  const field = find(dialog, "input");
  const url = linkToView(lab);
  const local = url && (url.protocol === "file:" ? "file" : LOOPBACK.test(url.hostname) && "loopback");
  const remarks = url ? [lab.samples.data.fromFile && "from_file", local] : ["too_many"];
  const sentences = remarks.flatMap((key) => (key ? lab.text(`shell.share.${key}`, { limit: MAX_LINK_POINTS }) : []));
  setText(find(dialog, ".remark"), sentences.join(" "));
  setText(find(dialog, ".copied"), "");
  setVisible(find(dialog, ".link"), url);
  setVisible(find(dialog, ".qr"), url && lab.host.python);
  setVisible(find(dialog, ".offline"), lab.host.python);
  setText(find(dialog, ".offline p"), lab.text("shell.share.offline_about"));
  field.value = url?.href ?? "";
  image.removeAttribute("src");
  dialog.showModal();
  if (!url || !lab.host.python) return;
  const code = await lab.ask("qr_code", url.href);
  if (code) image.src = code;
  else setVisible(find(dialog, ".qr"), false);
}

/** @param {Lab} lab */
export async function copyLink(lab) {
  /** @type {HTMLInputElement} */
  const field = find(lab.root, "dialog.share input");
  field.select();
  // The Clipboard API needs HTTPS, which a classroom server seldom has.
  const copied = document.execCommand("copy");
  setText(find(lab.root, "dialog.share .copied"), lab.text(copied ? "shell.share.copied" : "shell.share.copy_by_hand"));
}

/** @param {Lab} lab */
export async function downloadOffline(lab) {
  const { data, m } = lab.samples;
  /** @param {string} message */
  const say = (message) => setText(find(lab.root, "dialog.share .offline p"), message);
  if (m > MAX_DRAGGED_POINTS)
    return say(lab.text("error.offline.too_many_rows", { limit: MAX_DRAGGED_POINTS, count: m }));
  const reply = await fetch(lab.api("offline"), { method: "POST", body: JSON.stringify(packed(data)) }).catch(
    () => null,
  );
  if (reply?.ok) download("least-squares-lab.html", await reply.blob(), "text/html");
  else say(reply?.status === 422 ? await reply.text() : lab.text("shell.share.offline_failed"));
}
