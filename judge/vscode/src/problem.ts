// One solution with its cases, and its items in the Testing view.

import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Case, Start } from './events';
import { forLabel } from './text';

export const CASE_SCHEME = 'judge-case';
export const TEXTS_SCHEME = 'judge-run';
export const RESULTS = vscode.Uri.from({ scheme: 'judge-results', path: 'Judge Results' });

/** What a case's document stands for. */
export interface CaseAddress {
  solution: string;
  name: string;
}

/** A case's URI is its solution's path, and then its name with this look-alike for each slash. */
const SLASH_IN_A_NAME = '\u2215';
export const CASE_EXTENSION = '.judge-case';

export function addressIn(uri: vscode.Uri): CaseAddress {
  const name = path.basename(uri.path, CASE_EXTENSION).replaceAll(SLASH_IN_A_NAME, '/');
  return { solution: path.dirname(uri.path), name };
}

/** How a result should look. A doubtful one has no failure, but proves little. */
export type Tone = 'passed' | 'failed' | 'doubtful' | 'busy' | 'plain';

export interface Standing {
  tone: Tone;
  text: string;
}

/** A part of what a run said. Those of lower rank come first. */
export interface Paragraph {
  rank: number;
  text: string;
  /** The case that it is about. */
  item?: vscode.TestItem;
}

export class Problem {
  /** Where the judge runs for it. */
  readonly folder: string;
  readonly item: vscode.TestItem;
  /** The last result of each case. */
  readonly results = new Map<string, Case>();
  /** What the last run has come to. */
  outcome: Standing = { tone: 'plain', text: '' };
  /** Of the last run. */
  paragraphs: Paragraph[] = [];
  /** Whether its text has changed since the last run began. */
  isEdited = false;
  isStub = false;
  /** With whole paths. */
  facts: Start | undefined;

  constructor(
    private readonly tests: vscode.TestController,
    readonly solution: string,
    readonly name: string,
  ) {
    this.folder = path.dirname(solution);
    const uri = vscode.Uri.file(solution);
    this.item = tests.createTestItem(`problem:${solution}`, forLabel(this.name), uri);
  }

  /** A verdict is only for the text that was judged. */
  get standing(): Standing {
    const { tone } = this.outcome;
    const isOutdated = this.isEdited && tone !== 'busy' && tone !== 'plain';
    return isOutdated ? { tone: 'plain', text: 'edited since it was judged' } : this.outcome;
  }

  /** `start` lists all of its cases, and comes from a judge that ran in `folder`. */
  learn(start: Start, folder: string): void {
    const whole = (file: string | undefined): string | undefined =>
      file && path.resolve(folder, file);
    const cases = start.cases.map(({ name, file }) => ({ name, file: path.resolve(folder, file) }));
    this.facts = {
      ...start,
      cases,
      helpers: whole(start.helpers),
      settings: whole(start.settings),
    };
    this.item.children.replace(cases.map(({ name }) => this.caseItem(name)));
  }

  /** It is added if it is new. */
  caseItem(name: string): vscode.TestItem {
    const id = `case:${name}`;
    const known = this.item.children.get(id);
    if (known) {
      return known;
    }
    const item = this.tests.createTestItem(id, forLabel(name), this.caseUri(name));
    // The view sorts by this, and would put 10 before 2.
    item.sortText = name.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
    this.item.children.add(item);
    return item;
  }

  caseUri(name: string): vscode.Uri {
    const title = name.replaceAll('/', SLASH_IN_A_NAME) + CASE_EXTENSION;
    return vscode.Uri.from({ scheme: CASE_SCHEME, path: `${this.solution}/${title}` });
  }

  fileOfCase(name: string): string | undefined {
    return this.facts?.cases.find((it) => it.name === name)?.file;
  }

  /** Whether `file` is one of those that say how it is judged. */
  dependsOn(file: string): boolean {
    const { helpers, settings, cases = [] } = this.facts ?? {};
    return file === helpers || file === settings || cases.some((it) => it.file === file);
  }
}

/** `undefined` for a problem's own item. */
export function caseNameOf(item: vscode.TestItem): string | undefined {
  return item.parent && item.id.slice('case:'.length);
}
