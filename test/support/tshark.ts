import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "./scratch.ts";

/** The filter for packets that Wireshark could not decode, or whose TCP stream is broken. */
export const UNSOUND = "_ws.malformed || _ws.expert.severity == error || tcp.analysis.flags";

/** One row for each packet that passes the filter. */
export async function tshark(
  pcap: Uint8Array,
  filter: string,
  fields = ["frame.number", "_ws.col.Info"],
  flags: string[] = [],
): Promise<string[][]> {
  const file = join(scratchFolder({ "capture.pcap": pcap }), "capture.pcap");
  const args = [
    "-n",
    "-r",
    file,
    "-Y",
    filter,
    "-T",
    "fields",
    ...fields.flatMap((field) => ["-e", field]),
    ...flags,
  ];
  const { stdout } = await promisify(execFile)("tshark", args, { maxBuffer: 2 ** 26 });
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
}
