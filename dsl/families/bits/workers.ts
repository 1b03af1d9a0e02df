/** How long a plan takes on some workers, in bootstraps one after another. */

export interface Extent {
  rotations: number;
  depth: number;
}

/** No run is shorter than a worker's share or than the depth. Where those are close, workers also wait for each other. */
export function timeOn(workers: number, { rotations, depth }: Extent): number {
  const share = rotations / workers;
  return workers === 1 ? share : (share ** 4 + depth ** 4) ** (1 / 4);
}

/** Whether a shallower plan could be quicker. Another try at a large plan must have much to gain. */
export function isHeldUp(workers: number, { rotations, depth }: Extent, isSmall: boolean): boolean {
  return workers > 1 && depth > ((isSmall ? 0.5 : 1.25) * rotations) / workers;
}
