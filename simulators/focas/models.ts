export interface Model {
  /** As system information spells it. */
  type: string;
  frameVersion: number;
  /** FANUC's library takes no longer body at this version. */
  longestBody: number;
  /** The first words of the open reply. Their meaning is unknown, so they are as recorded. */
  signature: readonly number[];
}

export const MODELS = {
  "31i": { type: "31", frameVersion: 3, longestBody: 2910, signature: [8, 5, 2] },
  "0i": { type: " 0", frameVersion: 4, longestBody: 3470, signature: [6, 5, 1] },
} as const satisfies Record<string, Model>;
