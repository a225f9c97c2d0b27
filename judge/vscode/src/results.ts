// The panel of cases: a problem's last run as a document beside the solution, the failures first.

import * as vscode from 'vscode';
import { type Paragraph, type Problem, RESULTS } from './problem';
import type { Problems } from './problems';
import { setting } from './settings';

/** In milliseconds. Thousands of cases may end in a second. */
const REDRAW_INTERVAL = 100;

export class Results implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private redrawing: NodeJS.Timeout | undefined;

  readonly onDidChange = this.changed.event;

  constructor(private readonly problems: Problems) {}

  async open(): Promise<void> {
    const isVisible = vscode.window.visibleTextEditors.some(
      (it) => it.document.uri.scheme === RESULTS.scheme,
    );
    if (setting('resultsBeside') && !isVisible) {
      const options = { viewColumn: vscode.ViewColumn.Two, preserveFocus: true, preview: false };
      await vscode.window.showTextDocument(RESULTS, options);
    }
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document.uri.scheme === RESULTS.scheme) {
        editor.revealRange(new vscode.Range(0, 0, 0, 0));
      }
    }
  }

  redraw(): void {
    this.redrawing ??= setTimeout(() => {
      this.redrawing = undefined;
      this.changed.fire(RESULTS);
    }, REDRAW_INTERVAL);
  }

  provideTextDocumentContent(): string {
    const problem = this.problems.current;
    return problem ? textOf(problem) : 'Judge a solution to see its cases here.';
  }
}

function textOf({ name, standing, paragraphs }: Problem): string {
  const caseOf = (it: Paragraph): string => it.item?.sortText ?? '';
  const sorted = paragraphs.toSorted(
    (a, b) => a.rank - b.rank || caseOf(a).localeCompare(caseOf(b)),
  );
  const state = standing.tone === 'busy' || standing.tone === 'plain' ? standing.text : '';
  const heading = [name, state || (paragraphs.length === 0 ? 'not judged yet' : '')];
  return (
    [`# ${heading.filter(Boolean).join(': ')}`, ...sorted.map((it) => it.text.trim())].join(
      '\n\n',
    ) + '\n'
  );
}
