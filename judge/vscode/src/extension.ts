// Puts the parts together. The extension shows what the judge's binary says, and judges nothing.

import * as vscode from 'vscode';
import { CaseEditor } from './caseEditor';
import { type Parts, registerCommands } from './commands';
import { followEdits, followTheWorkspace } from './following';
import { Importing } from './importing';
import { Judge } from './judge';
import { Judging } from './judging';
import { Listener } from './listener';
import { reportingErrors } from './notify';
import { CASE_SCHEME, RESULTS, TEXTS_SCHEME } from './problem';
import { Problems } from './problems';
import { References } from './references';
import { Results } from './results';
import { Runs } from './runs';
import { showStatus } from './status';
import { Stress } from './stress';
import { Texts } from './texts';
import { Underlines } from './underlines';

export function activate({ subscriptions, workspaceState }: vscode.ExtensionContext): void {
  const judge = new Judge();
  const tests = vscode.tests.createTestController('judge', 'Judge');
  const log = vscode.window.createOutputChannel('Judge');
  const underlines = new Underlines();
  const problems = new Problems(judge, tests);
  const references = new References(judge, problems, workspaceState);
  const results = new Results(problems);
  const runs = new Runs(tests, problems, results, underlines);
  const importing = new Importing(judge, problems, log);
  const parts: Parts = {
    problems,
    references,
    importing,
    judging: new Judging(judge, problems, runs),
    stress: new Stress(judge, problems, references, runs, workspaceState),
    cases: new CaseEditor(judge, problems, references),
    texts: new Texts(),
    listener: new Listener(judge, importing, workspaceState),
  };
  parts.judging.addProfiles(tests);
  tests.refreshHandler = () => reportingErrors(() => problems.refresh());

  subscriptions.push(
    judge,
    tests,
    log,
    underlines,
    parts.listener,
    showStatus(problems),
    problems.onDidChange(() => {
      results.redraw();
    }),
    vscode.window.onDidChangeActiveTextEditor(() => {
      problems.turnTo(problems.inView());
    }),
    vscode.workspace.registerTextDocumentContentProvider(RESULTS.scheme, results),
    vscode.workspace.registerFileSystemProvider(CASE_SCHEME, parts.cases, {
      isCaseSensitive: true,
    }),
    vscode.workspace.registerTextDocumentContentProvider(TEXTS_SCHEME, parts.texts),
    ...registerCommands(parts),
    ...followTheWorkspace(parts),
    ...followEdits(parts),
  );
}
