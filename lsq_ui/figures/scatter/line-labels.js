/** Finds each line's label a place beside it that covers no point, line or other label. */

/** Where along the plot to try, best first. */
const STOPS = [1, 0.85, 0.7, 0.55, 0.4, 0.25];

/**
 * @param {import("../plot/plot.js").Plot} plot
 * @param {{x: number, y: number}[]} points In pixels.
 * @param {{at: (x: number) => number}[]} lines All that are drawn, in pixels.
 * @returns {(label: string, lineAt: (x: number) => number) => {x: number, y: number} | undefined}
 *   The right end of the label's baseline, unless the line is out of sight.
 */
export function labelPlacer({ width, height, em }, points, lines) {
  const obstacles = points.map(({ x, y }) => ({ left: x - em / 2, right: x + em / 2, middle: y }));
  return (label, lineAt) => {
    // Chinese characters are about twice as wide as Latin ones.
    const length = 0.47 * em * label.replace(/[\u3000-\u9fff]/g, "--").length;
    const spots = STOPS.map((part) => part * width - 4)
      .flatMap((x) => {
        const ends = [lineAt(x), lineAt(x - length)];
        return [Math.min(...ends) - 0.45 * em, Math.max(...ends) + 1.15 * em].map((y) => ({ x, y }));
      })
      .filter(({ x, y }) => x > length && y > em && y < height - 4);
    /** @param {{x: number, y: number}} spot */
    const free = ({ x, y }) =>
      obstacles.every(
        ({ left, right, middle }) => right < x - length || left > x || Math.abs(middle - y + 0.3 * em) > em,
      );
    /** @param {{x: number, y: number}} spot */
    const uncrossed = ({ x, y }) =>
      lines.every(
        ({ at }) => Math.min(at(x), at(x - length)) > y + 0.2 * em || Math.max(at(x), at(x - length)) < y - 0.8 * em,
      );
    const spot = spots.find((each) => uncrossed(each) && free(each)) ?? spots.find(free) ?? spots[0];
    if (spot) obstacles.push({ left: spot.x - length, right: spot.x, middle: spot.y - 0.3 * em });
    return spot;
  };
}
