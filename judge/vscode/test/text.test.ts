// The parts that need no editor.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blankCase, formatCase, parseCase } from '../src/caseText';
import { forLabel, forNotification, forTerminal } from '../src/text';

test('any case comes back as it was shown', () => {
  const pieces = [
    '',
    '1',
    ' ',
    '\n',
    '\t',
    '---',
    'é',
    '--- expected',
    '--- expected answer, if you know it ---\n',
  ];
  const texts = pieces.flatMap((a) => pieces.flatMap((b) => pieces.map((c) => `${a}${b}${c}\n`)));
  for (const input of ['', ...texts]) {
    for (const expected of [undefined, '', '\n', '0\n', '\n 1 \n\n', '--- expected\n']) {
      assert.deepEqual(parseCase(formatCase({ input, expected })), { input, expected });
    }
  }
});

test('a case may be saved as people type it', () => {
  const clean = { input: '1 2\n', expected: '3\n' };
  const typed = formatCase(clean);
  for (const text of [
    `\ufeff${typed}`,
    typed.replaceAll('\n', '\r\n'),
    typed.trimEnd(),
    typed.replace('---', '  ---'),
  ]) {
    assert.deepEqual(parseCase(text), clean);
  }
  assert.deepEqual(parseCase('1 2'), { input: '1 2\n', expected: undefined });
  assert.deepEqual(parseCase(`${blankCase(['a', 'b'])} \n`), {
    input: 'a = \nb = \n',
    expected: undefined,
  });
});

test('markup stays text', () => {
  assert.doesNotMatch(forNotification('[run](command:evil)'), /]\(/);
  assert.doesNotMatch(forLabel('$(pass) AC'), /\$\(/);
  assert.equal(forTerminal('a\x1b[2J\x9b\r\n\tb'), 'a\\x1b[2J\\x9b\\x0d\r\n\tb');
});
