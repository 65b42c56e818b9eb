import type { Provenance } from './provenance.js';
import type { MergeBuilder } from './run.js';
import type { Timeline } from './timeline.js';

/** What the planner knows of one run. */
export interface Context<N> {
  readonly builder: MergeBuilder<N>;
  readonly timeline: Timeline<N>;
  readonly provenance: Provenance<N>;
}
