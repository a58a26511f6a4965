// Where a page's type steps up or down to a script. Its string does not show that: H with a raised l reads "Hl".

interface Run {
  start: number;
  item: { str: string; transform: number[] };
}

// As a share of the type's size. Small capitals change the size, but stay on the line.
const SMALLEST_STEP = 0.08;

/** The offsets in the page's string at which the baseline changes. */
export function scriptSteps(runs: Run[]): Set<number> {
  const printed = runs.filter(({ item }) => item.str);
  const steps = printed.filter(({ item }, index) => {
    const [, , upX = 0, upY = 0, x = 0, y = 0] = printed[index - 1]?.item.transform ?? item.transform;
    const [, , , , nextX = 0, nextY = 0] = item.transform;
    const rise = ((nextX - x) * upX + (nextY - y) * upY) / (upX ** 2 + upY ** 2);
    return Math.abs(rise) > SMALLEST_STEP;
  });
  return new Set(steps.map(({ start }) => start));
}
