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
import { CASE_SCHEME, RESULTS, TEXTS_SCHEME } from './problem';
import { Problems } from './problems';
import { References } from './references';
import { Results } from './results';
import { Runs } from './runs';
import { onSavedByTheUser } from './saving';
import { setting } from './settings';
import { showStatus } from './status';
import { Stress } from './stress';
import { Texts } from './texts';
import { Underlines } from './underlines';

/** In milliseconds. A new folder is empty at first. */
const SETTLING_TIME = 500;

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
  return [
    ...onFoldersChanged(() => {
      quietly(problems.refresh());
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

/** When something has come or gone at the top of the workspace, as a problem's folder does. */
function onFoldersChanged(listener: () => void): vscode.Disposable[] {
  let settling: NodeJS.Timeout | undefined;
  const onceSettled = (): void => {
    clearTimeout(settling);
    settling = setTimeout(listener, SETTLING_TIME);
  };
  return (vscode.workspace.workspaceFolders ?? []).flatMap((root) => {
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(root, '*'));
    return [watcher, watcher.onDidCreate(onceSettled), watcher.onDidDelete(onceSettled)];
  });
}

function followEdits({ problems, judging, cases }: Parts): vscode.Disposable[] {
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
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const isAnEdit = contentChanges.length > 0 && document.uri.scheme === 'file';
      const problem = isAnEdit ? problems.owning(document.uri) : undefined;
      if (problem) {
        problems.noteEdit(problem);
      }
    }),
  ];
}
