import { createHash } from "node:crypto";

/** Text without what an editor or a checkout may add: a byte order mark, and CR before LF. */
export function normalizeText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** SHA-256, in hexadecimal. */
export function hashOf(text: string): string {
  return createHash("sha256").update(normalizeText(text)).digest("hex");
}
