import { type Block, blockOf, copyBytes, getBit } from "../../../core/bytes/copy.ts";
import type { Tag } from "../../../core/tags/tag.ts";
import { bytesIn, type Region } from "../symbols/variable.ts";

/** The memory that one notification looks at, and the value that it last reported. */
export class Watch {
  readonly handle: number;
  readonly size: number;
  readonly value: Block;
  readonly isCyclic: boolean;
  region!: Region;
  private signals!: readonly Tag[];
  private hasValue = false;

  constructor(handle: number, region: Region, isCyclic: boolean) {
    this.handle = handle;
    this.size = bytesIn(region);
    this.value = blockOf(Buffer.allocUnsafe(this.size).fill(0));
    this.isCyclic = isCyclic;
    this.aim(region);
  }

  /** Whether time alone can give it something to report. */
  get isRestless(): boolean {
    return this.isCyclic || this.signals.length > 0;
  }

  aim(region: Region): void {
    this.region = region;
    this.signals = region.space.signalTags.overlapping(region.start, region.end);
  }

  /** Brings `value` up to date, and says whether to report it. */
  sample(): boolean {
    const { signals, size, value } = this;
    const { space, start, end } = this.region;
    for (let index = 0; index < signals.length; index++) (signals[index] as Tag).sample();
    const isDue = this.isCyclic || !this.hasValue;
    this.hasValue = true;
    if (end - start === 1) {
      const former = value.bytes[0];
      value.bytes[0] = Number(getBit(space.bytes, start));
      return isDue || value.bytes[0] !== former;
    }
    if (!isDue && isSame(space.bytes, start >>> 3, value.bytes, size)) return false;
    copyBytes(space, start >>> 3, value, 0, size);
    return true;
  }
}

/** Up to here a loop beats the native comparison. */
const LONGEST_LOOPED_COMPARISON = 64;

function isSame(memory: Buffer, at: number, value: Buffer, size: number): boolean {
  if (size > LONGEST_LOOPED_COMPARISON) return value.compare(memory, at, at + size) === 0;
  for (let index = 0; index < size; index++) if (memory[at + index] !== value[index]) return false;
  return true;
}
