/** From `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Finds the entries that overlap a range, in logarithmic time and with no allocation. */
export class RangeIndex<Entry extends Range> {
  /** In order of `start` once `first` has been called. */
  readonly entries: Entry[] = [];
  /** For each entry, the furthest end of it and all before it. */
  private reach: number[] = [];

  add(entry: Entry): void {
    this.entries.push(entry);
  }

  /** Where to start looking for entries that overlap a range that begins at `start`. */
  first(start: number): number {
    if (this.reach.length !== this.entries.length) this.sort();
    const reach = this.reach;
    let low = 0;
    let high = reach.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((reach[middle] as number) > start) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  overlapping(start: number, end: number): Entry[] {
    const found: Entry[] = [];
    for (let index = this.first(start); index < this.entries.length; index++) {
      const entry = this.entries[index] as Entry;
      if (entry.start >= end) break;
      if (entry.end > start) found.push(entry);
    }
    return found;
  }

  touches(start: number, end: number): boolean {
    const index = this.first(start);
    return index < this.entries.length && (this.entries[index] as Entry).start < end;
  }

  /** Whether the entries leave no hole between `start` and `end`. */
  covers(start: number, end: number): boolean {
    let covered = start;
    for (let index = this.first(start); covered < end; index++) {
      const entry = this.entries[index];
      if (!entry || entry.start > covered) return false;
      covered = Math.max(covered, entry.end);
    }
    return true;
  }

  private sort(): void {
    let furthest = 0;
    this.entries.sort((left, right) => left.start - right.start);
    this.reach = this.entries.map(({ end }) => {
      furthest = Math.max(furthest, end);
      return furthest;
    });
  }
}
