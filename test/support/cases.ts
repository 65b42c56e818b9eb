/** Typed loaders of test/cases/*.jsonl. Integers come back as `bigint`, floats as `number`. */
import { readFileSync } from 'node:fs';
import type { Value } from 'latticework';

/** Declarations by name, as `ExpressionGraph` takes them: `{ i: 'i32 0..100' }`. */
export type Variables = Record<string, string>;

/** A value for each variable, by name. */
export type Witness = Record<string, Value>;

/** One expression to bound or to simplify. */
export interface TermProblem {
  family: string;
  vars: Variables;
  expr: string;
}

/** Two accesses to compare. */
export interface AliasProblem {
  family: string;
  vars: Variables;
  p: string;
  q: string;
  sizeP: number;
  sizeQ: number;
}

export interface AliasTruth {
  /** q - p, if it never varies. */
  distance: bigint | undefined;
  disjoint: boolean;
}

interface Report {
  name: string;
  source: string;
}

export interface BoundsCase extends TermProblem {
  lo: bigint;
  hi: bigint;
  llvmLo: boolean;
  llvmHi: boolean;
}

export interface AliasCase extends AliasProblem, AliasTruth {
  llvmDistance: boolean;
  llvmDisjoint: boolean;
}

export interface MinMaxCase extends TermProblem {
  ops: number;
  best: string;
  bestOps: number;
  llvmOps: number;
}

export interface ReportedBoundsCase extends Report, Omit<TermProblem, 'family'> {
  /** Texts, because their kind is the expression's: read them with `parseValue`. */
  mustContain: string[];
  tightest?: { lo: bigint; hi: bigint };
}

export interface ReportedAliasCase extends Report, Omit<AliasProblem, 'family'>, AliasTruth {
  wrongDistance?: bigint;
  witness?: Witness;
  witnessApart?: Witness;
}

export interface ReportedMinMaxCase extends Report, TermProblem {
  best: string;
  wrong?: string;
  witness?: Witness;
}

/** Reads the text of a value. `kind` may be a whole declaration, such as `f64 notnan`. */
export function parseValue(kind: string, text: string): Value {
  if (kind.startsWith('f32')) return Math.fround(Number(text));
  return kind.startsWith('f64') ? Number(text) : BigInt(text);
}

function parseWitness(texts: Record<string, string>, vars: Variables): Witness {
  const values = Object.entries(texts).map(([name, text]) => [name, parseValue(vars[name] ?? '', text)]);
  return Object.fromEntries(values);
}

function reviveField(key: string, value: unknown): unknown {
  if (value === null) return undefined;
  if (typeof value !== 'string') return value;
  if (['lo', 'hi', 'distance', 'wrongDistance'].includes(key)) return BigInt(value);
  if (key !== 'tightest') return value;
  const [lo, hi] = value.split('..').map(BigInt);
  return { lo, hi };
}

/** Parses one line of a case file. */
export function parseCase<Case>(line: string): Case {
  // A distance is a bare JSON number, which JSON.parse would round beyond 2^53.
  const raw = JSON.parse(line.replace(/"distance":(-?\d+)/, '"distance":"$1"'));
  const fields = Object.entries(raw).map(([key, value]) => [
    key,
    key.startsWith('witness') ? parseWitness(raw[key], raw.vars) : reviveField(key, value),
  ]);
  return Object.fromEntries(fields);
}

function load<Case>(name: string): Case[] {
  const text = readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map(parseCase<Case>);
}

export const boundsCases = () => load<BoundsCase>('bounds');
export const aliasCases = () => load<AliasCase>('alias');
export const minMaxCases = () => load<MinMaxCase>('min-max');
export const reportedBoundsCases = () => load<ReportedBoundsCase>('reported-bounds');
export const reportedAliasCases = () => load<ReportedAliasCase>('reported-alias');
export const reportedMinMaxCases = () => load<ReportedMinMaxCase>('reported-min-max');
