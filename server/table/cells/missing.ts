const MISSING_MARK =
  /^(?:|[-+]?nan|na|n\/a|n\.a\.?|<na>|nat|null|nil|none|missing|undefined|\\n|\.+|\*+|[-–—]+|\?+|#n\/a(?: n\/a)?|#na)$/i;

const LONGEST_MARK = 12;

/** The ways in which people and programs write "no value". The text is trimmed. */
export function marksMissing(text: string): boolean {
  return text.length <= LONGEST_MARK && MISSING_MARK.test(text);
}

/** Without the blanks around it, and without the quotes that a blank after the delimiter hides from the tokeniser. */
export function tidy(text: string): string {
  const trimmed = text.trim();
  return trimmed.length > 1 && trimmed.startsWith('"') && trimmed.endsWith('"')
    ? trimmed.slice(1, -1).trim()
    : trimmed;
}
