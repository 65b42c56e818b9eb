/** Seeded generators of fresh problems, shaped like each family of the case files. */
export { ALIAS_FAMILIES, aliasProblems } from './alias.js';
export { boundsProblems } from './bounds.js';
export { MIN_MAX_FAMILIES, minMaxProblems } from './min-max.js';
