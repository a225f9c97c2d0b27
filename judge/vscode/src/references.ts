// What tells the right answer to a new input: a trusted solution, or the problem's helpers.

import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import * as path from 'node:path';
import * as vscode from 'vscode';
import { openDocument } from './open';
import type { Judge } from './judge';
import { command, inform } from './notify';
import type { Problem } from './problem';
import type { Problems } from './problems';
import { forLabel } from './text';

/** Only for suggestions: any other file can be browsed for. */
const LIKELY_SOURCE = /\.(c|cc|cpp|go|java|js|kt|py|rs)$/;

/** With no file, the helpers decide, or else only crashes and limits count. */
interface Reference {
  file?: string;
}

interface Choice extends vscode.QuickPickItem {
  /** `undefined` if there is nothing to go on with yet. */
  take: () => Reference | undefined | Promise<Reference | undefined>;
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
    await this.problems.load(problem.solution);
    const known = this.knownFlags(problem);
    if (known || !problem.facts?.needs_reference) {
      return known ?? [];
    }
    await this.choose(problem);
    return this.knownFlags(problem);
  }

  async choose(problem: Problem): Promise<void> {
    const title = forLabel(`What tells the right answers for ${problem.name}?`);
    const choice = await vscode.window.showQuickPick(this.choices(problem), { title });
    if (choice) {
      await this.memory.update(keyOf(problem), await choice.take());
    }
  }

  async openHelpers(problem: Problem): Promise<void> {
    const { folder, solution } = problem;
    const { events } = await this.judge.demand({ words: ['helpers', solution], folder });
    await this.problems.load(solution);
    for (const { file } of events.filter((it) => it.event === 'file')) {
      const uri = vscode.Uri.file(path.resolve(folder, file));
      await openDocument(uri, { preview: false });
    }
  }

  private async choices(problem: Problem): Promise<Choice[]> {
    const isCandidate = (file: string): boolean =>
      LIKELY_SOURCE.test(file) && file !== problem.solution && file !== problem.facts?.helpers;
    const beside = (await readdir(problem.folder)).map((name) => path.join(problem.folder, name));
    const files = beside.filter(isCandidate).map((file) => ({
      label: `$(file-code) ${forLabel(path.basename(file))}`,
      take: () => ({ file }),
    }));
    const helpers: Choice = {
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
    const another: Choice = {
      label: '$(folder-opened) Another file…',
      take: () => browse(problem),
    };
    const none: Choice = {
      label: '$(circle-slash) Nothing',
      description: 'only crashes and limits count',
      take: () => ({}),
    };
    return problem.facts?.needs_helpers
      ? [helpers, ...files, another, none]
      : [...files, helpers, another, none];
  }
}

async function browse(problem: Problem): Promise<Reference | undefined> {
  const defaultUri = vscode.Uri.file(problem.folder);
  const [uri] =
    (await vscode.window.showOpenDialog({ defaultUri, title: 'A solution that you trust' })) ?? [];
  return uri && { file: uri.fsPath };
}

function keyOf(problem: Problem): string {
  return `reference of ${problem.solution}`;
}
