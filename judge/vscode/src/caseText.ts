// A case as one plain text: the input, a dividing line, and the expected answer.

const DIVIDER = '--- expected answer, if you know it ---';
/** Below the other one, nothing means that the answer is not known. */
const DIVIDER_OF_AN_EMPTY_ANSWER = '--- expected answer, which may be empty ---';

export interface CaseText {
  input: string;
  /** `undefined` if it is not known. */
  expected: string | undefined;
}

export function formatCase({ input, expected }: CaseText): string {
  const divider = expected?.trim() === '' ? DIVIDER_OF_AN_EMPTY_ANSWER : DIVIDER;
  return `${wholeLines(input)}${divider}\n${wholeLines(expected ?? '')}`;
}

export function parseCase(text: string): CaseText {
  const lines = text.replace(/^\ufeff/, '').split(/\r?\n/);
  const divider = lines.findLastIndex((line) =>
    [DIVIDER, DIVIDER_OF_AN_EMPTY_ANSWER].includes(line.trim()),
  );
  if (divider < 0) {
    return { input: wholeLines(lines.join('\n')), expected: undefined };
  }
  const input = lines.slice(0, divider).map((line) => `${line}\n`);
  const expected = lines.slice(divider + 1).join('\n');
  const isKnown = expected.trim() !== '' || lines[divider]?.trim() === DIVIDER_OF_AN_EMPTY_ANSWER;
  return { input: input.join(''), expected: isKnown ? wholeLines(expected) : undefined };
}

/** What a new case starts as. A class problem has `parameters`. */
export function blankCase(parameters: string[] | undefined): string {
  const input = parameters?.map((name) => `${name} = \n`).join('') ?? '\n';
  return formatCase({ input, expected: undefined });
}

export function wholeLines(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
