// Shows the events of one call of the judge: in the Testing view, and as its problem's results.

import * as vscode from 'vscode';
import { wholeLines } from './caseText';
import type { Case, JudgeEvent, Summary } from './events';
import type { Problem, Standing, Tone } from './problem';
import { firstLine, forLabel, forTerminal } from './text';
import type { Underlines } from './underlines';

/** Bold, and green, red or yellow. */
const STYLES: Record<Tone, string> = {
  passed: '1;32',
  failed: '1;31',
  doubtful: '1;33',
  busy: '1',
  plain: '1',
};

/** The order in which a run's parts are worth reading. */
enum Rank {
  Verdict,
  Warning,
  Failure,
  Doubt,
  Pass,
}

const RANKS: Partial<Record<Tone, Rank>> = { failed: Rank.Failure, doubtful: Rank.Doubt };

export class Report {
  constructor(
    private readonly run: vscode.TestRun,
    private readonly problem: Problem,
    private readonly underlines: Underlines,
    private readonly onChange: () => void,
  ) {
    underlines.clear(problem);
    problem.paragraphs = [];
  }

  /** What any command may send. */
  show(event: JudgeEvent): void {
    if (event.event === 'diagnostic') {
      this.underlines.add(this.problem, event);
    } else if (event.event === 'warning') {
      this.print(Rank.Warning, 'doubtful', `warning: ${event.message}`);
    } else if (event.event === 'second_look') {
      // A counterexample that could not be saved has no name.
      const item = event.case === '' ? undefined : this.problem.caseItem(event.case);
      this.print(Rank.Failure, 'plain', event.details, item);
    }
  }

  expect(names: string[]): void {
    for (const item of names.map((name) => this.problem.caseItem(name))) {
      item.description = '';
      this.run.enqueued(item);
    }
  }

  /** For one that is stored. */
  showCase(result: Case): void {
    const item = this.problem.caseItem(result.name);
    this.problem.results.set(result.name, result);
    item.description = forLabel(describe(result));
    if (result.verdict !== 'AC') {
      // It may have passed alone, and now fail in a process that it shares with the others.
      this.problem.paragraphs = this.problem.paragraphs.filter((it) => it.item !== item);
    }
    this.printCase(result, result.details, item);
    if (result.verdict !== 'AC') {
      this.run.failed(item, failureOf(result, this.problem), result.time_ms);
    } else if (result.unverified) {
      this.run.skipped(item);
    } else {
      this.run.passed(item, result.time_ms);
    }
  }

  printCase(result: Case, text: string, item?: vscode.TestItem): void {
    const tone = toneOf(result);
    this.print(RANKS[tone] ?? Rank.Pass, tone, text, item);
  }

  /** Returns how the problem now stands, which after a verdict `standingAfter` tells. */
  conclude(summary: Summary, standingAfter: (summary: Summary) => Standing): Standing {
    const standing = this.withoutAVerdict(summary) ?? standingAfter(summary);
    if (summary.details !== undefined) {
      this.print(Rank.Verdict, standing.tone, summary.details);
    }
    for (const note of summary.notes ?? []) {
      this.print(Rank.Warning, 'doubtful', `note: ${note}`);
    }
    return standing;
  }

  private withoutAVerdict(summary: Summary): Standing | undefined {
    if (summary.error !== undefined) {
      this.fail(`error: ${summary.error}`);
      return { tone: 'doubtful', text: 'could not be judged' };
    }
    if (summary.verdict === 'CE') {
      this.fail(`CE  does not compile\n\n${summary.message ?? ''}`);
      return { tone: 'failed', text: 'CE  does not compile' };
    }
    if (summary.interrupted && !summary.verdict) {
      return { tone: 'plain', text: 'cancelled' };
    }
    return undefined;
  }

  /** The first word of `text` gets the colour of `tone`. */
  private print(rank: Rank, tone: Tone, text: string, item?: vscode.TestItem): void {
    this.problem.paragraphs.push({ rank, text, item });
    this.onChange();
    const safe = forTerminal(`${text.trim()}\n\n`);
    const heading = tone === 'plain' ? /^.*/ : /^\S+/;
    const painted = safe.replace(heading, (words) => `\x1b[${STYLES[tone]}m${words}\x1b[0m`);
    this.run.appendOutput(painted, undefined, item);
  }

  private fail(text: string): void {
    this.print(Rank.Verdict, 'failed', text, this.problem.item);
    this.run.errored(this.problem.item, new vscode.TestMessage(text));
  }
}

function toneOf(result: Case): Tone {
  if (result.verdict !== 'AC') {
    return 'failed';
  }
  return result.unverified ? 'doubtful' : 'passed';
}

function describe(result: Case): string {
  const verdict = result.unverified ? 'AC?' : result.verdict;
  return `${verdict}  ${firstLine(result.message)}`.trim();
}

/** It stands in the case's own document, where it hides none of the solution. */
function failureOf(result: Case, problem: Problem): vscode.TestMessage {
  const { verdict, expected, actual } = result;
  const heading = `${verdict}  ${result.message}`;
  const message =
    verdict === 'WA' && expected !== null && actual !== null
      ? vscode.TestMessage.diff(heading, wholeLines(expected), wholeLines(actual))
      : new vscode.TestMessage(result.details);
  message.location = new vscode.Location(problem.caseUri(result.name), new vscode.Position(0, 0));
  return message;
}
