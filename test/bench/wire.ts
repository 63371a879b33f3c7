// Server CPU per request, with the server on one core and wireload on another.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort } from "../support/free-port.ts";
import { ROOT } from "../support/paths.ts";
import { type Contender, compile, type Suite } from "./contender.ts";
import { median, printTable } from "./report.ts";

const SHAPES = [
  { connections: 64, depth: 1 },
  { connections: 8, depth: 16 },
  { connections: 1000, depth: 1 },
];
const [SERVER_CORE, LOAD_CORE] = ["0", "1"];

export interface WireOptions {
  seconds: number;
  rounds: number;
  /** Names of the peers to run; all by default. */
  peers?: string[];
}

export async function benchWire(suite: Suite, options: WireOptions): Promise<void> {
  const contenders = suite.contenders.filter(
    ({ name }, index) => index === 0 || (options.peers?.includes(name) ?? true),
  );
  const rows: string[][] = [];
  for (const size of ["small", "large"]) {
    const figures = contenders.map(() => SHAPES.map((): number[] => []));
    // Rounds go across the contenders, so that a busy spell on the machine hits them all.
    for (let round = 0; round < options.rounds; round++) {
      for (const [index, contender] of contenders.entries()) {
        const measured = await measure(contender, suite.protocol, size, options.seconds);
        for (const [shape, figure] of measured.entries()) figures[index][shape].push(figure);
      }
    }
    const [ours, ...theirs] = figures.map((shapes) => shapes.map(median));
    rows.push([size, "simrack", ...ours.map((figure) => figure.toFixed(2)), ""]);
    for (const [index, peer] of theirs.entries()) {
      const ratios = peer.map((figure, shape) => figure / ours[shape]);
      const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
      const cells = peer.map((figure, shape) =>
        Number.isNaN(figure) ? "fails" : `${figure.toFixed(2)} (${ratios[shape].toFixed(2)}x)`,
      );
      rows.push([size, contenders[index + 1].name, ...cells, mean ? `${mean.toFixed(2)}x` : ""]);
    }
  }
  const shapes = SHAPES.map(({ connections, depth }) => `${connections}×${depth}`);
  printTable([`${suite.protocol} read`, "server", ...shapes, "geometric mean"], rows);
}

/** Microseconds for each shape, and NaN where the server fails the load. */
async function measure(
  contender: Contender,
  protocol: string,
  size: string,
  seconds: number,
): Promise<number[]> {
  const wireload = compile(join(ROOT, "test/bench/wireload.c"), "wireload");
  const figures: number[] = [];
  for (const { connections, depth } of SHAPES) {
    const port = await freePort();
    const server = spawn("taskset", ["-c", SERVER_CORE, ...contender.command(port)], {
      stdio: "ignore",
    });
    const exit = once(server, "exit");
    const settings = { connections, depth, size, seconds, warmup: 1, wait: 20, pid: server.pid };
    const flags = Object.entries(settings).flatMap(([key, value]) => [`--${key}`, `${value}`]);
    const load = ["-c", LOAD_CORE, wireload, contender.protocol ?? protocol, `${port}`, ...flags];
    figures.push(
      await new Promise((resolve) => {
        execFile("taskset", load, (error, output) =>
          resolve(error ? Number.NaN : JSON.parse(output).server_cpu_us_per_request),
        );
      }),
    );
    server.kill("SIGKILL");
    await exit;
  }
  return figures;
}
