// The judge's diagnostics, underlined in the source.

import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Diagnostic } from './events';
import type { Problem } from './problem';

/** The editor ends a range with its line. */
const END_OF_LINE = 100_000;

export class Underlines implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('judge');
  /** Problems may share a header, so each keeps its own. */
  private readonly byProblem = new Map<Problem, Diagnostic[]>();

  clear(problem: Problem): void {
    this.byProblem.delete(problem);
    this.draw();
  }

  add(problem: Problem, diagnostic: Diagnostic): void {
    const known = this.byProblem.get(problem) ?? [];
    const found = { ...diagnostic, file: path.resolve(problem.folder, diagnostic.file) };
    // Many cases may crash at one line, each with its own numbers in the message.
    const isRepeat = (it: Diagnostic): boolean =>
      it.file === found.file &&
      it.line === found.line &&
      it.column === found.column &&
      it.severity === found.severity;
    if (!known.some(isRepeat)) {
      this.byProblem.set(problem, [...known, found]);
      this.draw();
    }
  }

  private draw(): void {
    const all = [...this.byProblem.values()].flat();
    this.collection.clear();
    this.collection.set(all.map((it) => [vscode.Uri.file(it.file), [underline(it)]]));
  }

  dispose(): void {
    this.collection.dispose();
  }
}

function underline({ line = 1, column, severity, message }: Diagnostic): vscode.Diagnostic {
  // The editor widens an empty range to the word that it is in.
  const [start, end] = column === undefined ? [0, END_OF_LINE] : [column - 1, column - 1];
  const { Error, Warning } = vscode.DiagnosticSeverity;
  const range = new vscode.Range(line - 1, start, line - 1, end);
  const diagnostic = new vscode.Diagnostic(range, message, severity === 'error' ? Error : Warning);
  diagnostic.source = 'judge';
  return diagnostic;
}
