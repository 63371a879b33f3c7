// The body of the reply to an open request: what the control is made of.

import type { ByteWriter } from "../../core/bytes/writer.ts";
import { MAX_AXES, MAX_PATHS, MAX_SPINDLES } from "./codes.ts";
import type { FocasProgram } from "./program.ts";

const MAX_MACHINE_GROUPS = 3;
const SUMMARY_BYTES = 40;
const PATH_BYTES = 32;

/** The constants whose meaning is unknown are as a 31i and a 0i both sent them. */
export function writeGreeting({ model, paths }: FocasProgram, out: ByteWriter): void {
  const axes = paths.reduce((sum, path) => sum + path.axes.length, 0);
  const spindles = paths.reduce((sum, path) => sum + path.spindles.length, 0);
  const limits = [MAX_AXES, MAX_SPINDLES, MAX_PATHS, MAX_MACHINE_GROUPS, 3];
  const inUse = [axes, axes, spindles, paths.length, 1, 0, 1];
  writeWords([...model.signature, ...limits, ...inUse], SUMMARY_BYTES, out);
  for (const { machineType, axes: own, spindles: ownSpindles } of paths) {
    const type = Buffer.from(machineType).readUInt16BE();
    writeWords([type, 1, 0, own.length, own.length, ownSpindles.length, 1, 1], PATH_BYTES, out);
  }
  out.zeros((MAX_PATHS - paths.length) * PATH_BYTES);
}

function writeWords(words: readonly number[], bytes: number, out: ByteWriter): void {
  for (const word of words) out.u16be(word);
  out.zeros(bytes - words.length * 2);
}
