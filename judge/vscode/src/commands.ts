// The commands that package.json declares.

import * as vscode from 'vscode';
import type { CaseEditor } from './caseEditor';
import type { Importing } from './importing';
import { DEBUG_CHECKS, type Judging } from './judging';
import type { Listener } from './listener';
import { Refusal, command, inform, reportingErrors } from './notify';
import { openDocument } from './open';
import { type Problem, caseNameOf } from './problem';
import type { Problems } from './problems';
import type { References } from './references';
import { setting } from './settings';
import type { Stress } from './stress';
import type { Texts } from './texts';

export interface Parts {
  problems: Problems;
  references: References;
  judging: Judging;
  stress: Stress;
  cases: CaseEditor;
  texts: Texts;
  importing: Importing;
  listener: Listener;
}

/** `target` is what a button or a menu belongs to. */
type Handler = (target: unknown) => Promise<void>;

export function registerCommands(parts: Parts): vscode.Disposable[] {
  const { problems, references, judging, stress, cases, texts, importing, listener } = parts;

  const onProblem =
    (work: (problem: Problem) => Promise<void>): Handler =>
    async (target) => {
      await work(await problems.meant(target));
    };
  // With the reference in front, the solution is still the one to stress.
  const onStressed =
    (work: (problem: Problem) => Promise<void>): Handler =>
    async (target) => {
      const file = vscode.window.activeTextEditor?.document.fileName;
      const isOnTheEditor = target === undefined || target instanceof vscode.Uri;
      const served = isOnTheEditor && file !== undefined ? references.served(file) : undefined;
      await work(served ?? (await problems.meant(target)));
    };
  const onCase =
    (work: (problem: Problem, name: string) => Promise<void>): Handler =>
    async (target) => {
      await work(await problems.meant(target), caseNameOf(target as vscode.TestItem) ?? '');
    };

  const handlers: Record<string, Handler> = {
    run: onProblem((problem) => judging.judgeNow(problem)),
    runWithChecks: onProblem((problem) => judging.judgeNow(problem, DEBUG_CHECKS)),
    copy: onProblem((problem) => judging.copyForSubmission(problem)),
    addCase: onProblem((problem) => cases.add(problem)),
    editCase: onCase((problem, name) => openDocument(problem.caseUri(name))),
    deleteCase: onCase((problem, name) => cases.remove(problem, name)),
    showTexts: onCase((problem, name) => texts.open(problem, name)),
    shrinkCase: onCase((problem, name) => stress.shrink(problem, name)),
    stress: onStressed((problem) => stress.hunt(problem)),
    stressLargest: onStressed((problem) => stress.timeLargest(problem)),
    chooseReference: onStressed((problem) => references.choose(problem)),
    helpers: onProblem((problem) => references.openHelpers(problem)),
    editRules: onProblem(editRules),
    listen: () => listener.toggle(),
    import: () => importing.importSaved(),
    new: () => importing.createEmpty(),
    toggleOnSave,
  };
  return Object.entries(handlers).map(([name, handle]) =>
    vscode.commands.registerCommand(`judge.${name}`, (target: unknown) => {
      // Some run for as long as the window is open, which the editor must not wait for.
      void reportingErrors(() => handle(target));
    }),
  );
}

async function editRules(problem: Problem): Promise<void> {
  const file = problem.facts?.settings;
  if (file === undefined) {
    throw new Refusal(`${problem.name} has no problem.json. An import from its page makes one.`, {
      Listen: command('judge.listen'),
    });
  }
  await openDocument(vscode.Uri.file(file));
}

async function toggleOnSave(): Promise<void> {
  const isOn = !setting('onSave');
  const settings = vscode.workspace.getConfiguration('judge');
  const isSetForTheWorkspace = settings.inspect('onSave')?.workspaceValue !== undefined;
  await settings.update('onSave', isOn, !isSetForTheWorkspace);
  inform(
    isOn ? 'Solutions are now judged on every save.' : 'Solutions are no longer judged on save.',
  );
}
