// What the benchmarks in Node call.
export { decode } from '../../src/core';
export { loadFormats } from '../../src/core/formats';
export { advance } from '../../src/core/loop/advance';
export { exchange } from '../../src/transport/exchange';
export { Playback } from '../../src/views/playback';
