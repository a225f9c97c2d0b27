// What tells the right answer to a new input: a trusted solution, or the problem's helpers.

import { existsSync } from 'node:fs';

import * as path from 'node:path';
import * as vscode from 'vscode';
import { openDocument } from './open';
import { type Choice, askOnce, sourcesBeside } from './choices';
import type { Judge } from './judge';
import { command, inform } from './notify';
import type { Problem } from './problem';
import type { Problems } from './problems';

/** With no file, the helpers decide, or else only crashes and limits count. */
interface Reference {
  file?: string;
}

export class References {
  constructor(
    private readonly judge: Judge,
    private readonly problems: Problems,
    private readonly memory: vscode.Memento,
  ) {}

  /** The flags for the reference that was chosen, if it is still there. */
  knownFlags(problem: Problem): string[] | undefined {
    const known = this.memory.get<Reference>(keyOf(problem));
    if (known?.file === undefined) {
      return known && [];
    }
    return existsSync(known.file) ? [`--against=${known.file}`] : undefined;
  }

  /** The problem that `file` is the reference of. */
  served(file: string): Problem | undefined {
    return this.problems.all().find((it) => this.memory.get<Reference>(keyOf(it))?.file === file);
  }

  /** It asks only if it must. `undefined` if there is nothing to go on with yet. */
  async flags(problem: Problem): Promise<string[] | undefined> {
    const known = this.knownFlags(problem);
    if (known || !problem.facts?.needs_reference) {
      return known ?? [];
    }
    await this.choose(problem);
    return this.knownFlags(problem);
  }

  async choose(problem: Problem): Promise<void> {
    const question = `What tells the right answers for ${problem.name}?`;
    await askOnce(this.memory, keyOf(problem), question, await this.choices(problem));
  }

  async openHelpers(problem: Problem): Promise<void> {
    const { folder, solution } = problem;
    const editRules = { 'Edit Rules': command('judge.editRules', problem) };
    const { events } = await this.judge.demand({ words: ['helpers', solution], folder }, editRules);
    await this.problems.load(solution);
    for (const { file } of events.filter((it) => it.event === 'file')) {
      const uri = vscode.Uri.file(path.resolve(folder, file));
      await openDocument(uri, { preview: false });
    }
  }

  private async choices(problem: Problem): Promise<Choice<Reference>[]> {
    const files = await sourcesBeside<Reference>(problem, (file) => ({ file }));
    const helpers: Choice<Reference> = {
      label: '$(edit) Write it in helpers.py',
      description: 'a brute force, a checker or an interactor, in a few lines of Python',
      take: async () => {
        await this.openHelpers(problem);
        inform('Fill in one of the functions, and stress again.', {
          Stress: command('judge.stress', problem),
        });
        return undefined;
      },
    };
    const none: Choice<Reference> = {
      label: '$(circle-slash) Nothing',
      description: 'only crashes and limits count',
      take: () => ({}),
    };
    return [helpers, ...files, none];
  }
}

function keyOf(problem: Problem): string {
  return `reference of ${problem.solution}`;
}
