// Keeps text from statements and programs from being read as markup. Each part of the editor has
// its own.

/** A notification makes a link of `[words](command:…)`. */
export function forNotification(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** A label makes an icon of `$(name)`. */
export function forLabel(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** The output of a test run is a terminal, which obeys control characters. */
export function forTerminal(text: string): string {
  const escape = (character: string): string =>
    `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return text.replace(/(?![\n\t])\p{Cc}/gu, escape).replaceAll('\n', '\r\n');
}

export function firstLine(text: string): string {
  return text.trim().split('\n', 1).join('');
}
