import { NODE_SNAP7 } from "../../drivers/s7/native.ts";
import { peerFile, type Suite, simrack } from "../contender.ts";

/** Snap7's own threads serve the reads: no JavaScript runs for them. */
const snap7 = {
  name: "snap7",
  command: (port: number) => [
    process.execPath,
    peerFile("snap7-server.mjs"),
    NODE_SNAP7,
    `${port}`,
  ],
};

export const suite: Suite = { protocol: "s7", contenders: [simrack("s7"), snap7] };
