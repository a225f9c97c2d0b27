// Questions whose answer the workspace remembers.

import { readdir } from 'node:fs/promises';
import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Problem } from './problem';
import { forLabel } from './text';

/** Only for suggestions: any other file can be browsed for. */
const LIKELY_SOURCE = /\.(c|cc|cpp|go|java|js|kt|py|rs)$/;

export interface Choice<Answer> extends vscode.QuickPickItem {
  /** `undefined` if there is nothing to go on with yet. */
  take: () => Answer | undefined | Promise<Answer | undefined>;
}

export async function askOnce<Answer>(
  memory: vscode.Memento,
  key: string,
  question: string,
  choices: Choice<Answer>[],
): Promise<void> {
  const choice = await vscode.window.showQuickPick(choices, { title: forLabel(question) });
  if (choice) {
    await memory.update(key, await choice.take());
  }
}

/** A choice for each other source in the solution's folder, and one to browse. */
export async function sourcesBeside<Answer>(
  problem: Problem,
  answerFor: (file: string) => Answer,
): Promise<Choice<Answer>[]> {
  const isCandidate = (file: string): boolean =>
    LIKELY_SOURCE.test(file) && file !== problem.solution && file !== problem.facts?.helpers;
  const beside = (await readdir(problem.folder)).map((name) => path.join(problem.folder, name));
  const choiceOf = (file: string): Choice<Answer> => ({
    label: `$(file-code) ${forLabel(path.basename(file))}`,
    take: () => answerFor(file),
  });
  const browse = async (): Promise<Answer | undefined> => {
    const [uri] =
      (await vscode.window.showOpenDialog({ defaultUri: vscode.Uri.file(problem.folder) })) ?? [];
    return uri && answerFor(uri.fsPath);
  };
  return [
    ...beside.filter(isCandidate).map(choiceOf),
    { label: '$(folder-opened) Another file…', take: browse },
  ];
}
