// What `judge --format events` prints, as far as the extension reads it. Paths are relative to the
// judge's working folder.

export type Verdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'RE' | 'OLE' | 'CE';

export interface Start {
  event: 'start';
  solution: string;
  cases: { name: string; file: string }[];
  title?: string;
  settings?: string;
  helpers?: string;
  /** Of a class problem. */
  parameters?: string[];
  /** Whether nothing could tell a right answer to a new input. */
  needs_reference: boolean;
  /** Whether it has neither a layout nor a signature to make inputs by. */
  needs_generator: boolean;
  /** Whether even the stored cases need a checker or an interactor that is not there. */
  needs_helpers: boolean;
}

export interface Diagnostic {
  event: 'diagnostic';
  file: string;
  line?: number;
  column?: number;
  severity: 'error' | 'warning';
  message: string;
}

export interface Case {
  event: 'case';
  name: string;
  verdict: Verdict;
  time_ms: number;
  memory_kb: number;
  message: string;
  input: string;
  arguments?: string;
  expected: string | null;
  actual: string | null;
  stdout?: string;
  stderr: string;
  cut?: true;
  unverified?: true;
  doubtful?: true;
  /** From `stress` and `shrink`. Their other cases are not stored. */
  counterexample?: true;
  details: string;
}

export interface Imported {
  event: 'imported';
  folder: string;
  solution: string | null;
  details: string;
  needs: string[];
}

export interface Summary {
  event: 'summary';
  error?: string;
  verdict?: Verdict | null;
  interrupted?: true;
  details?: string;
  /** What the compiler said, or why a counterexample fails. */
  message?: string;
  notes?: string[];
  // Of a run.
  passed?: number;
  total?: number;
  unverified?: number;
  /** Of a contest, and of `--list`. */
  solution?: string;
  stub?: true;
  // Of `stress`.
  tests?: number;
  saved?: string | null;
  doubts?: { message: string }[];
  /** Of `paste`. */
  text?: string;
  // Of `show`.
  input?: string;
  arguments?: string;
  expected?: string | null;
}

export type JudgeEvent =
  | Start
  | Diagnostic
  | Case
  | Imported
  | Summary
  | { event: 'progress'; message: string; port?: number }
  | { event: 'warning'; message: string }
  | { event: 'second_look'; case: string; details: string }
  | { event: 'file'; file: string };
