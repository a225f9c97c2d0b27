// A round in one window, from the click in the browser to the submission.
// Each step builds on those before.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { test } from 'node:test';
import { Editor, eventually, lacking } from './editor';
import { SUM, casesOf, example, sumProblem } from './examples';

const FILES = {
  ...casesOf('ferry', 'A-Ferry'),
  'A-Ferry/solution.cpp': example('ferry/guess.cpp'),
  'A-Ferry/brute.py': example('ferry/brute.py'),
  ...casesOf('beads', 'B-Beads'),
  'B-Beads/cases/problem.json': example('beads/cases/problem.json').replace(/.*"helpers".*/, ''),
  'B-Beads/solution.cpp': example('beads/solution.cpp'),
  ...casesOf('squirrels', 'C-Squirrels'),
  'C-Squirrels/solution.py': example('squirrels/guess.py'),
  ...sumProblem('D-Sum', SUM),
};

const STEPS: Record<string, (editor: Editor) => Promise<void>> = {
  async 'the Testing view lists the problems, and one key judges the open file'(editor) {
    await editor.testItem('D-Sum');
    await editor.openFile('A-Ferry/solution.cpp');
    await editor.pressJudge();
    await editor.status('AC 1 of 1 passed');
    await editor.results(/input.*expected.*printed/);
    await editor.testItem(/1.*AC/);
  },

  async 'a compile error is underlined until it is mended'(editor) {
    await editor.replaceText(example('ferry/guess.cpp').replace('cout << trips', 'cout << tirps'));
    await editor.status('edited since');
    await editor.pressJudge();
    await editor.status('CE does not compile');
    await editor.page.locator('.squiggly-error').waitFor();
    await editor.page.keyboard.press('F8');
    await editor.status('Ln 18, Col 17');
    await editor.page.keyboard.press('Escape');

    await editor.replaceText(example('ferry/guess.cpp'));
    await editor.pressJudge();
    await editor.status('AC 1 of 1 passed');
    assert.equal(await editor.page.locator('.squiggly-error').count(), 0);
  },

  async 'stress asks for the reference, and opens the counterexample'(editor) {
    await editor.command('Judge: Stress');
    await editor.pick('brute.py');
    await editor.status('WA on stress/1');
    await editor.results(/stress\/1.*input.*diff/);
    await editor.testItem(/stress\/1.*WA/);
    assert.match(editor.read('A-Ferry/cases/stress/1.json'), /found by judge stress/);
  },

  async 'only a solution that passes is copied'(editor) {
    await editor.openFile('A-Ferry/solution.cpp');
    await editor.page.evaluate(() => navigator.clipboard.writeText('untouched'));
    await editor.command('Judge: Copy for Submission');
    await editor.notification('Nothing was copied');
    assert.equal(await editor.clipboard(), 'untouched');

    await editor.replaceText(example('ferry/solution.cpp'));
    await editor.page.evaluate(() => navigator.clipboard.writeText('untouched'));
    await editor.command('Judge: Copy for Submission');
    await editor.notification('Copied A-Ferry');
    assert.equal(await editor.clipboard(), example('ferry/solution.cpp'));
  },

  async 'stress remembers the reference, and can be cancelled'(editor) {
    await editor.command('Judge: Stress');
    await editor.clickIn(/Stressing.*passed/, 'Cancel');
    await editor.status('cancelled');
    await eventually('its programs end', () => editor.processes().length === 0);
  },

  async 'a verdict on a text that was edited meanwhile is not shown as its own'(editor) {
    await editor.configure({ 'judge.stressSeconds': 4 });
    await editor.openFile('A-Ferry/solution.cpp');
    await editor.command('Judge: Stress');
    await editor.notification(/Stressing.*passed/);
    await editor.page.keyboard.type(' ');
    await editor.status('edited since');
    await editor.results(/rounds.passed/);
    await editor.page.keyboard.press('Control+S');
  },

  async 'a case is added as plain text, with its answer from the reference'(editor) {
    await editor.command('Judge: Add a Case');
    await editor.shows('.tab.active', 'added');
    await editor.replaceText('1\n3 5\n4 1 6');
    await editor.page.keyboard.press('Control+S');
    await editor.shows('.monaco-dialog-box', 'w[i] <= c');
    await editor.page.getByRole('button', { name: 'Cancel', exact: true }).click();
    assert.ok(!fs.existsSync(editor.path('A-Ferry/cases/added/1.json')));

    await editor.command('View: Focus First Editor Group');
    await editor.replaceText('1\n3 5\n4 1 5');
    await editor.page.keyboard.press('Control+S');
    await editor.status('AC 3 of 3 passed');
    assert.deepEqual(JSON.parse(editor.read('A-Ferry/cases/added/1.json')), {
      input: '1\n3 5\n4 1 5\n',
      expected: '2\n',
    });
    await editor.document(/know.it.---2/);
  },

  async 'an edited case is rewritten, and its failure opens as a diff'(editor) {
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.press('ArrowUp');
    await editor.page.keyboard.type('4');
    await editor.page.keyboard.press('Control+S');
    await editor.status('WA 2 of 3 passed');
    await (await editor.testItem(/added\/1.*WA/)).click();
    await editor.shows('.monaco-diff-editor .original', '42');
    await editor.command('View: Close All Editors');
  },

  async 'a constructive problem gets its checker, and until then a pass is doubtful'(editor) {
    await editor.configure({ 'judge.stressSeconds': 3 });
    await editor.openFile('B-Beads/solution.cpp');
    await editor.command('Judge: Stress');
    await editor.pick('Nothing');
    await editor.clickIn('that says little', 'Choose the Reference');
    await editor.status('AC? the stress proves little');
    await editor.pick('Write it in helpers.py');
    await editor.shows('.tab.active', 'helpers.py');
    await editor.replaceText(example('beads/helpers.py'));
    await editor.clickIn('stress again', 'Stress');
    await editor.status(/AC\s+\d+ generated tests passed/);
  },

  async "a LeetCode case is written in the site's notation"(editor) {
    await editor.openFile('C-Squirrels/solution.py');
    await editor.command('Judge: Add a Case');
    await editor.document(/root.=/);
    await editor.page.keyboard.type('[1,null,2]');
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.type('3');
    await editor.page.keyboard.press('Control+S');
    await editor.status(/AC\s+(\d+) of \1 passed/);
    assert.deepEqual(JSON.parse(editor.read('C-Squirrels/cases/added/1.json')), {
      input: { root: [1, null, 2] },
      expected: 3,
    });
    await editor.command('View: Close All Editors');
  },

  async "it judges on every save, and a program's text stays text"(editor) {
    await editor.command('Judge: Start or Stop Judging on Save');
    await editor.notification('now judged on every save');
    await editor.openFile('D-Sum/solution.py');
    await editor.replaceText(
      'import sys\nprint("\\x1b[2Jseen", file=sys.stderr)\n' +
        'raise Exception("$(pass) [x](command:y)")',
    );
    await editor.page.keyboard.press('Control+S');
    await editor.status('RE 0 of 1 passed');
    await editor.page.locator('.squiggly-error').waitFor();
    await editor.pressJudge();
    await editor.results('[2Jseen');
    await editor.testItem(/\$.?\(pass\) \[x]/);
  },

  async 'a click in the browser makes a problem and opens its stub'(editor) {
    await editor.command('Judge: Start or Stop Listening');
    const listening = await (await editor.status('Listening on')).innerText();
    const problem = {
      name: 'E. Late',
      timeLimit: 1000,
      memoryLimit: 256,
      tests: [{ input: '1\n', output: '1\n' }],
    };
    const headers = { 'content-type': 'application/json' };
    await fetch(`http://127.0.0.1:${listening.replace(/\D/g, '')}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(problem),
    });
    await editor.page.locator('.monaco-editor[data-uri$="E-Late/solution.cpp"]').waitFor();
    await editor.testItem(/E-Late.*not started/);
  },

  async 'with no layout, stress asks for a generator'(editor) {
    editor.write("E-Late/it's a gen.py", 'import sys\nprint(int(sys.argv[1]) % 9)');
    editor.write('E-Late/echo.py', 'print(input())');
    await editor.replaceText('#include <cstdio>\nint main() { puts("1"); }');
    await editor.command('Judge: Stress');
    await editor.pick('a gen.py');
    await editor.shows('.quick-input-title', 'right answers');
    await editor.pick('echo.py');
    await editor.status('WA on stress/1');
  },

  async 'problems that are made or removed outside the window come and go'(editor) {
    for (const [name, text] of Object.entries(sumProblem('F-Outside', SUM))) {
      editor.write(name, text);
    }
    const item = await editor.testItem('F-Outside');
    fs.rmSync(editor.path('F-Outside'), { recursive: true });
    await item.waitFor({ state: 'detached' });
  },

  async 'no process outlives the window'(editor) {
    await editor.configure({ 'judge.stressSeconds': 600 });
    await editor.openFile('A-Ferry/solution.cpp');
    editor.write('A-Ferry/cases/added/1.json', '{"input": "1 1 1 1", "expected": "1"}');
    await editor.command('Judge: Stress');
    await editor.notification(/Stressing.*passed/);
    assert.ok(
      ['listen', 'stress'].every((word) => editor.processes().some((it) => it.includes(word))),
    );
    await editor.page.close({ runBeforeUnload: true });
    await eventually('all have ended', () => editor.processes().length === 0);
  },
};

test('a round', { skip: lacking('code-server', 'chromium', 'g++', 'python3') }, async (round) => {
  const editor = await Editor.open(FILES, { 'judge.stressSeconds': 600 });
  round.after(() => editor.close());
  for (const [name, step] of Object.entries(STEPS)) {
    // Only three notifications show at a time.
    await editor.command('Notifications: Clear All');
    await editor.attempt(name, step);
    round.diagnostic(`passed: ${name}`);
  }
});
