// Saves what the judge is about to read, and tells the user's own saves from those.

import * as vscode from 'vscode';
import { Refusal } from './notify';
import { CASE_SCHEME } from './problem';

const savedForACommand = new Set<vscode.TextDocument>();

/** A solution may include any file, so all are saved, as the Testing view does before a run. */
export async function saveOpenFiles(): Promise<void> {
  const isRead = (it: vscode.TextDocument): boolean =>
    ['file', CASE_SCHEME].includes(it.uri.scheme);
  for (const document of vscode.workspace.textDocuments.filter((it) => it.isDirty && isRead(it))) {
    savedForACommand.add(document);
    const isSaved = await document.save();
    savedForACommand.delete(document);
    if (!isSaved && document.uri.scheme === 'file') {
      throw new Refusal(`${document.fileName} could not be saved, so nothing was judged.`);
    }
  }
}

export function onSavedByTheUser(listener: (uri: vscode.Uri) => void): vscode.Disposable {
  return vscode.workspace.onDidSaveTextDocument((document) => {
    if (!savedForACommand.has(document)) {
      listener(document.uri);
    }
  });
}
