// What the extension does unasked: it finds problems, and follows edits and saves.

import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Parts } from './commands';
import { reportingErrors } from './notify';
import { CASE_SCHEME } from './problem';
import { onSavedByTheUser } from './saving';
import { setting } from './settings';

/** In milliseconds. A new folder is empty at first. */
const SETTLING_TIME = 500;

/** The window may have nothing to do with contests, so only a command says what is missing. */
function quietly(work: Promise<unknown>): void {
  work.catch(() => undefined);
}

export function followTheWorkspace({ problems, listener }: Parts): vscode.Disposable[] {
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

export function followEdits({ problems, judging, cases }: Parts): vscode.Disposable[] {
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
