export * from './expression/index.js';
export * from './graph/index.js';
export * from './inference/index.js';
export * from './merge/index.js';
export * from './min-max/index.js';
export * from './no-overflow-int/index.js';
export * from './type/index.js';
