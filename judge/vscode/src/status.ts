// How the problem in the active editor stands, in the status bar.

import * as vscode from 'vscode';
import type { Tone } from './problem';
import type { Problems } from './problems';
import { forLabel } from './text';

const LOOKS: Record<Tone, { icon: string; background?: string }> = {
  passed: { icon: 'pass' },
  failed: { icon: 'error', background: 'statusBarItem.errorBackground' },
  doubtful: { icon: 'question', background: 'statusBarItem.warningBackground' },
  busy: { icon: 'sync~spin' },
  plain: { icon: 'beaker' },
};

export function showStatus(problems: Problems): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('verdict', vscode.StatusBarAlignment.Left, 1);
  item.name = 'Judge: Verdict';
  item.tooltip = "Show the judge's commands";
  item.command = {
    title: item.tooltip,
    command: 'workbench.action.quickOpen',
    arguments: ['>Judge: '],
  };

  const update = (): void => {
    const problem = problems.inView();
    void vscode.commands.executeCommand('setContext', 'judge.hasProblem', problem !== undefined);
    if (!problem) {
      item.hide();
      return;
    }
    const { tone, text } = problem.standing;
    const { icon, background } = LOOKS[tone];
    item.text = `$(${icon}) ${forLabel(text || 'Judge')}`;
    item.backgroundColor = background === undefined ? undefined : new vscode.ThemeColor(background);
    item.show();
  };
  return vscode.Disposable.from(item, problems.onDidChange(update));
}
