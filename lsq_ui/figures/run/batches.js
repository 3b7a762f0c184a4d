/** The operations that batches.py records: lists of samples, and the batch that each step is dealt. */
import { asFloat } from "../../runtime/program.js";

const MOST_LISTED = 6;

/** As in lsq_core/batches.py. @param {number} value */
function scrambled(value) {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** @type {(program: import("../../runtime/program.js").Program, samples: any[], terms: (() => any)[]) => number[][]} */
function ofEach(program, samples, terms) {
  const { x, y } = program.variables;
  const rows = samples.map((sample) => {
    program.bind({ x: sample.x, y: sample.y });
    return terms.map((term) => asFloat(term() ?? Number.NaN));
  });
  program.bind({ x, y });
  return rows;
}

/** @type {Record<string, import("../../runtime/program.js").Operation>} */
export const batchOperations = {
  samples: (inputs, _, program) => () =>
    ofEach(program, program.store.points, inputs.slice(1)).map(([x, y], row) => ({ x, y, row })),
  batch([samples, ...numbers]) {
    let shuffled = { samples: [], key: 0, order: /** @type {any[]} */ ([]) };
    return () => {
      const [size, seed, step] = numbers.map((number) => asFloat(number() ?? 0));
      const perEpoch = Math.floor(samples().length / size);
      const key = scrambled(scrambled(seed) + Math.floor(step / perEpoch));
      if (shuffled.samples !== samples() || shuffled.key !== key) {
        const keys = Uint32Array.from(samples(), (_, row) => scrambled(key + row));
        shuffled = { samples: samples(), key, order: [...samples()].sort((a, b) => keys[a.row] - keys[b.row]) };
      }
      return shuffled.order.slice((step % perEpoch) * size, ((step % perEpoch) + 1) * size);
    };
  },
  totals: (inputs, _, program) => () =>
    ofEach(program, inputs[0](), inputs.slice(1)).reduce((sums, row) => sums.map((sum, i) => sum + row[i]), [0, 0]),
  item: (inputs, node) => () => inputs[0]()[node.detail],
  largest: (inputs, _, program) => () =>
    ofEach(program, inputs[0](), inputs.slice(1)).reduce((most, [value]) => Math.max(most, value), 0),
  listed: (inputs) => () => {
    const rows = inputs[0]().map((/** @type {any} */ { row }) => row + 1);
    return [...rows.slice(0, MOST_LISTED), ...(rows.length > MOST_LISTED ? ["…"] : [])].join(", ");
  },
};
