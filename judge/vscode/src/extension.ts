// Puts the parts together. The extension shows what the judge's binary says, and judges nothing.

import * as path from 'node:path';
import * as vscode from 'vscode';
import { CaseEditor } from './caseEditor';
import { type Parts, registerCommands } from './commands';
import { Importing } from './importing';
import { Judge } from './judge';
import { Judging } from './judging';
import { Listener } from './listener';
import { reportingErrors } from './notify';
import { CASE_SCHEME, RESULTS } from './problem';
import { Problems } from './problems';
import { References } from './references';
import { Results } from './results';
import { Runs } from './runs';
import { onSavedByTheUser } from './saving';
import { setting } from './settings';
import { showStatus } from './status';
import { Stress } from './stress';
import { TEXTS_SCHEME, Texts } from './texts';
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
    stress: new Stress(judge, problems, references, runs),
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
    ...followEdits(parts, tests),
  );
}

/** The window may have nothing to do with contests, so only a command says what is missing. */
function quietly(work: Promise<unknown>): void {
  work.catch(() => undefined);
}

function followTheWorkspace({ problems, listener }: Parts): vscode.Disposable[] {
  const searchBeside = (editor: vscode.TextEditor | undefined): void => {
    if (editor?.document.uri.scheme === 'file' && !problems.inView()) {
      quietly(problems.searchOnce(path.dirname(editor.document.fileName)));
    }
  };
  const begin = (): void => {
    if (!vscode.workspace.isTrusted) {
      return;
    }
    quietly(
      problems.refresh().then(() => {
        searchBeside(vscode.window.activeTextEditor);
      }),
    );
    void reportingErrors(() => listener.restart());
  };
  begin();
  const newProblems = vscode.workspace.createFileSystemWatcher('**/cases/problem.json');
  return [
    newProblems,
    newProblems.onDidCreate((file) => {
      quietly(problems.search(path.resolve(file.fsPath, '../..')));
    }),
    vscode.window.onDidChangeActiveTextEditor(searchBeside),
    vscode.workspace.onDidGrantWorkspaceTrust(begin),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (
        ['path', 'port', 'language'].some((name) => change.affectsConfiguration(`judge.${name}`))
      ) {
        begin();
      }
    }),
  ];
}

function followEdits(
  { problems, judging, cases }: Parts,
  tests: vscode.TestController,
): vscode.Disposable[] {
  return [
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      if (uri.scheme === CASE_SCHEME) {
        cases.reload(uri);
      }
    }),
    onSavedByTheUser((uri) => {
      const problem = problems.owning(uri);
      if (problem && uri.scheme === CASE_SCHEME) {
        void reportingErrors(() => judging.judgeNow(problem));
      } else if (problem && setting('onSave')) {
        void reportingErrors(() => judging.judgeInTheBackground(problem));
      }
    }),
    // A verdict is for the text that was judged.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const problem =
        contentChanges.length > 0 &&
        document.uri.scheme === 'file' &&
        problems.owning(document.uri);
      if (problem && problem.standing.tone !== 'plain' && problem.standing.tone !== 'busy') {
        tests.invalidateTestResults(problem.item);
        problems.show(problem, { tone: 'plain', text: 'edited since it was judged' });
      }
    }),
  ];
}
