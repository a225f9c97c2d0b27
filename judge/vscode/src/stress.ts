// Hunts for a small input that breaks a solution, and opens it.

import * as vscode from 'vscode';

import type { Case, JudgeEvent, Summary } from './events';
import { generatorFlags } from './generators';
import { type Call, type Judge, type Reply, sentence } from './judge';
import { command, complain, inform, warn } from './notify';
import type { Problem, Standing } from './problem';
import type { Problems } from './problems';
import type { References } from './references';
import type { Report } from './report';
import { type Run, type Runs } from './runs';
import { saveOpenFiles } from './saving';
import { setting } from './settings';
import { forNotification } from './text';

export class Stress {
  constructor(
    private readonly judge: Judge,
    private readonly problems: Problems,
    private readonly references: References,
    private readonly runs: Runs,
    private readonly memory: vscode.Memento,
  ) {}

  async hunt(problem: Problem): Promise<void> {
    await this.readAnew(problem);
    const generator = await generatorFlags(problem, this.memory);
    const reference = generator && (await this.references.flags(problem));
    if (generator && reference) {
      const budget = `--seconds=${setting('stressSeconds')}`;
      await this.start(problem, 'Stressing', ['stress', budget, ...generator, ...reference]);
    }
  }

  async shrink(problem: Problem, name: string): Promise<void> {
    await this.readAnew(problem);
    const reference = await this.references.flags(problem);
    if (reference) {
      await this.start(problem, 'Shrinking a case of', ['shrink', ...reference, '--', name]);
    }
  }

  /** Timing needs no reference, so it asks for none. */
  async timeLargest(problem: Problem): Promise<void> {
    const flags = this.references.knownFlags(problem) ?? [];
    await this.start(problem, 'Timing', ['stress', ...flags, '--max']);
  }

  /** What must be asked depends on the helpers and the rules, which may just have been written. */
  private async readAnew(problem: Problem): Promise<void> {
    await saveOpenFiles();
    await this.problems.load(problem.solution);
  }

  private async start(problem: Problem, activity: string, words: Call['words']): Promise<void> {
    const title = `${activity} ${problem.name}`;
    const summary = await this.runs.inView(problem, title, async (run) => {
      const report = run.reportOn(problem);
      let standing: Standing = { tone: 'plain', text: '' };
      try {
        const { summary } = await this.callWithProgress(problem, { run, report, title }, words);
        standing = report.conclude(summary, standingAfter);
        return summary;
      } finally {
        this.problems.show(problem, standing);
      }
    });
    announce(problem, summary);
    if (summary.saved) {
      await this.problems.load(problem.solution);
    }
  }

  private async callWithProgress(
    problem: Problem,
    { run, report, title }: { run: Run; report: Report; title: string },
    words: Call['words'],
  ): Promise<Reply> {
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: forNotification(title),
      cancellable: true,
    };
    return vscode.window.withProgress(options, (progress, cancelled) => {
      cancelled.onCancellationRequested(run.cancel);
      const onEvent = (event: JudgeEvent): void => {
        report.show(event);
        if (event.event === 'progress') {
          progress.report({ message: forNotification(event.message) });
          this.problems.show(problem, { tone: 'busy', text: event.message });
        } else if (event.event === 'case') {
          showCase(report, event);
        }
      };
      const { folder, solution } = problem;
      return this.judge.call({
        words: [...words, solution],
        folder,
        cancellation: run.cancellation,
        onEvent,
      });
    });
  }
}

function showCase(report: Report, result: Case): void {
  if (!result.counterexample) {
    // One of the largest inputs, which would only fill the screen.
    const used = `${Math.ceil(result.time_ms)} ms, ${Math.ceil(result.memory_kb / 1024)} MB`;
    report.printCase(result, `${result.verdict.padEnd(3)} ${result.name}  ${used}`);
  } else if (result.name === '') {
    // It could not be saved.
    report.printCase(result, result.details);
  } else {
    report.showCase(result);
  }
}

function standingAfter({ verdict, doubts, tests = 0, saved }: Summary): Standing {
  if (verdict !== 'AC') {
    return { tone: 'failed', text: `${verdict ?? ''}  on ${saved ?? 'a generated input'}` };
  }
  if (doubts) {
    return { tone: 'doubtful', text: 'AC?  the stress proves little' };
  }
  return { tone: 'passed', text: `AC  ${tests} generated tests passed` };
}

/** A counterexample speaks for itself, unless it may be no legal input. */
function announce(problem: Problem, summary: Summary): void {
  const chooseReference = { 'Choose the Reference': command('judge.chooseReference', problem) };
  const editRules = { 'Edit Rules': command('judge.editRules', problem) };
  if (summary.error !== undefined) {
    complain(sentence(summary.error), { ...editRules, ...chooseReference });
  } else if (summary.doubts) {
    const reasons = summary.doubts.map((it) => it.message).join(' ');
    warn(`No failure was found, but that says little. ${reasons}`, {
      ...chooseReference,
      ...editRules,
    });
  } else if (summary.verdict === 'AC') {
    inform(`${problem.name}: ${problem.standing.text}.`);
  } else if (summary.saved && problem.results.get(summary.saved)?.doubtful) {
    warn(
      'Some constraints are unchecked, so see that this input keeps them. The results list them.',
      editRules,
    );
  }
}
