// A case's last run in full, as a document to read and search.

import * as vscode from 'vscode';
import { openDocument } from './open';
import { wholeLines } from './caseText';
import type { Case } from './events';
import { Refusal } from './notify';
import { type Problem, TEXTS_SCHEME } from './problem';

export class Texts implements vscode.TextDocumentContentProvider {
  private readonly shown = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();

  readonly onDidChange = this.changed.event;

  async open(problem: Problem, name: string): Promise<void> {
    const result = problem.results.get(name);
    if (!result) {
      throw new Refusal(`${name} has not been judged yet.`);
    }
    const uri = problem.caseUri(name).with({ scheme: TEXTS_SCHEME });
    this.shown.set(uri.toString(), inFull(result));
    this.changed.fire(uri);
    await openDocument(uri);
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.shown.get(uri.toString()) ?? 'Judge the case again to see its texts.';
  }
}

function inFull(result: Case): string {
  const sections = {
    [result.verdict]: result.message,
    input: result.arguments ?? result.input,
    expected: result.expected,
    [result.arguments === undefined ? 'printed' : 'returned']: result.actual,
    stdout: result.stdout,
    stderr: result.stderr,
    note: result.cut && 'Only the start of a long text is shown.',
  };
  const section = ([title, text]: [string, string | null | undefined]): string =>
    text ? `--- ${title} ---\n${wholeLines(text)}` : '';
  return Object.entries(sections).map(section).join('');
}
