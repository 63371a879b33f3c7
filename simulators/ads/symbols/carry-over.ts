// What an online change keeps.

import { copyBits } from "../../../core/bytes/copy.ts";
import { type PlcType, unaliased } from "../types/plc-type.ts";
import { partOf, placementOf, type Variable } from "./variable.ts";

/** Whether an address or a handle that was good for `former` is as good for `next`. */
export function isUnmoved(former: Variable, next: Variable): boolean {
  const isSamePlace = former.group === next.group && former.start === next.start;
  return isSamePlace && former.type.guid.equals(next.type.guid);
}

/** Copies all that has kept its name and type. Pointers follow their targets. */
export function carryValue(former: Variable, next: Variable): void {
  const [from, to] = [unaliased(former.type), unaliased(next.type)];
  if (from.guid.equals(to.guid) && !holdsPointer(to)) {
    copyBits(former.space, former.start, next.space, next.start, to.codec.bits);
  } else if (from.pointer && to.pointer) {
    placementOf(next).cell.store(placementOf(former).cell.load());
  } else if (from.members && to.members) {
    for (const [name, member] of to.members) {
      const old = from.members.get(name);
      if (!old) continue;
      carryValue(
        partOf(former, "", old.type, old.offset),
        partOf(next, "", member.type, member.offset),
      );
    }
  } else if (from.data.kind === "array" && to.data.kind === "array" && from.name === to.name) {
    const element = (whole: Variable, { base }: PlcType, index: number): Variable =>
      partOf(whole, "", base as PlcType, index * (base as PlcType).codec.bits);
    for (let index = 0; index < to.data.count; index++) {
      carryValue(element(former, from, index), element(next, to, index));
    }
  }
}

function holdsPointer({ pointer, base, members }: PlcType): boolean {
  const parts = base ? [base] : [...(members?.values() ?? [])].map(({ type }) => type);
  return pointer !== undefined || parts.some(holdsPointer);
}
