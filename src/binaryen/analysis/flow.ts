import type { Body } from '../ir/body.js';
import { MAX_PHIS, type Writes } from './loop-writes.js';
import { Scope } from './scope.js';
import { collectDifferences, Definition, definitionAt, type State, withDefinition } from './state.js';
import type { Value, Values } from './values.js';

/** A path into a block's end or a loop's start, and the value that it carries. */
export interface Edge {
  readonly state: State;
  readonly value: Value | undefined;
}

/** Follows the locals of one function through assignments, joins and loops. */
export class Flow {
  readonly entry: State = {
    locals: undefined,
    initial: new Map(),
    memoryVersion: 0,
    globalsVersion: 0,
    scope: new Scope(),
  };
  /** The definitions that some `local.get` reads, by their plain values. */
  readonly holders = new Map<Value, Definition[]>();
  /** Whether any definition may have readers that were not counted. */
  hidesReads = false;
  private lastVersion = 0;

  constructor(
    private readonly body: Body,
    private readonly values: Values,
  ) {}

  newVersion(): number {
    return ++this.lastVersion;
  }

  /** The definition that a `local.get` reads. */
  read(state: State, local: number): Definition {
    const definition = this.find(state, local);
    if (definition.reads++ > 0) return definition;
    const { plain } = definition.value;
    const holders = this.holders.get(plain);
    if (holders === undefined) this.holders.set(plain, [definition]);
    else holders.push(definition);
    return definition;
  }

  define(state: State, local: number, value: Value): Definition {
    return new Definition(local, value, this.find(state, local));
  }

  /** A state in which every local holds something unknown. */
  forgetLocals(state: State): State {
    this.hidesReads = true;
    return { ...state, locals: undefined, initial: new Map() };
  }

  /** The state where two or more paths meet. */
  join(edges: readonly Edge[]): State {
    const first = (edges[0] as Edge).state;
    let { memoryVersion, globalsVersion, scope, locals } = first;
    const differing = new Map<number, Definition>();
    let comparable = true;
    let previous = first;
    for (const { state } of edges) {
      if (state.memoryVersion !== memoryVersion) memoryVersion = this.newVersion();
      if (state.globalsVersion !== globalsVersion) globalsVersion = this.newVersion();
      scope = scope.commonDominator(state.scope);
      comparable &&= state.initial === first.initial;
      if (comparable) collectDifferences(previous.locals, state.locals, differing, MAX_PHIS);
      previous = state;
    }
    const joined = { ...first, memoryVersion, globalsVersion, scope: new Scope(scope) };
    if (!comparable || differing.size > MAX_PHIS) return this.forgetLocals(joined);
    for (const local of differing.keys()) {
      const definition = new Definition(local, this.choose(this.arrivals(edges, local), local));
      definition.sources = this.sources(edges, local);
      locals = withDefinition(locals, definition);
    }
    return { ...joined, locals };
  }

  /** One of some values, according to the path taken. */
  choose(choices: readonly Value[], source: number | string): Value {
    const first = choices[0] as Value;
    if (choices.every(({ plain }) => plain === first.plain)) return first.plain;
    const phi = this.values.makeFresh('phi', first.kind, source);
    phi.inputs = choices;
    return phi;
  }

  /** The state at the start of a loop, whose phis get their inputs from `closeLoop`. */
  openLoop(entry: State, writes: Writes): State {
    let { locals } = entry;
    for (const local of writes.locals ?? []) {
      const phi = this.values.makeFresh('phi', this.find(entry, local).value.kind, local);
      locals = withDefinition(locals, new Definition(local, phi));
    }
    const memoryVersion = writes.memory ? this.newVersion() : entry.memoryVersion;
    const globalsVersion = writes.globals ? this.newVersion() : entry.globalsVersion;
    const start = { ...entry, locals, memoryVersion, globalsVersion };
    return writes.locals === undefined ? this.forgetLocals(start) : start;
  }

  /** Takes the edge into the loop and those back to its start. */
  closeLoop(start: State, writes: Writes, edges: readonly Edge[]): void {
    for (const local of writes.locals ?? []) {
      const definition = this.find(start, local);
      definition.value.inputs = this.arrivals(edges, local);
      definition.sources = this.sources(edges, local);
    }
  }

  /** Call it when the whole function has been seen. */
  markEscapes(): void {
    const live = [...this.holders.values()].flat();
    for (const { sources } of live) {
      for (const source of sources ?? []) {
        if (!source.escapes) live.push(source);
        source.escapes = true;
      }
    }
  }

  private sources(edges: readonly Edge[], local: number): Definition[] {
    return edges.map(({ state }) => this.find(state, local));
  }

  /** The distinct values in which a local arrives, each with the facts of its edge. */
  private arrivals(edges: readonly Edge[], local: number): Value[] {
    return [...new Set(edges.map(({ state }) => state.scope.refine(this.find(state, local).value)))];
  }

  private find(state: State, local: number): Definition {
    const known = definitionAt(state, local);
    if (known !== undefined) return known;
    const { host, localTypes, parameterCount } = this.body;
    const kind = host.kindOf(localTypes[local] as number);
    const isZero = state.initial === this.entry.initial && local >= parameterCount;
    const value = isZero ? this.values.makeConstant(kind, 0) : this.values.makeFresh('opaque', kind, local);
    const definition = new Definition(local, value);
    state.initial.set(local, definition);
    return definition;
  }
}
