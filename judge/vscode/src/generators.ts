// Where inputs come from when a problem has no layout to make them by, as one from Companion.

import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { type Choice, askOnce, sourcesBeside } from './choices';
import type { Problem } from './problem';

/** The flags that name the user's generator, if one is needed. `undefined` if there is none yet. */
export async function generatorFlags(
  problem: Problem,
  memory: vscode.Memento,
): Promise<string[] | undefined> {
  if (!problem.facts?.needs_generator) {
    return [];
  }
  const key = `generator of ${problem.solution}`;
  const known = (): string | undefined => {
    const file = memory.get<string>(key);
    return file !== undefined && existsSync(file) ? file : undefined;
  };
  if (known() === undefined) {
    const question = `What makes inputs for ${problem.name}? (The bookmark imports that.)`;
    await askOnce(memory, key, question, await choices(problem));
  }
  const file = known();
  return file === undefined ? undefined : [`--generator=${file}`];
}

async function choices(problem: Problem): Promise<Choice<string>[]> {
  const describe: Choice<string> = {
    label: '$(edit) Describe the input in problem.json',
    description: '"layout": "n; a[1..n]", "constraints": ["1 <= n <= 9", "0 <= a[i] <= 99"]',
    take: async () => {
      await vscode.commands.executeCommand('judge.editRules', problem);
      return undefined;
    },
  };
  const files = await sourcesBeside(problem, (file) => file);
  const prints = 'prints an input, given a seed';
  return [describe, ...files.map((it) => ({ ...it, description: prints }))];
}
