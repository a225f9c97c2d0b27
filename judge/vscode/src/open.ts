import * as vscode from 'vscode';

/** In the solution's column, so that the results stay in sight. */
export async function openDocument(
  uri: vscode.Uri,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, ...options });
}
