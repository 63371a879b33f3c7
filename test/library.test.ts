import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { ROOT } from "./support/paths.ts";

it("is imported by its name, touches no global, and lets its host exit after close", async () => {
  const script = `
    import { connect as dial } from "node:net";
    import { connect, start } from "simrack";
    const original = Response;
    const plc = await start("modbus");
    const events = await plc.events({ watch: ["toggle"] });
    await connect(plc.adminUrl).addFault({ kind: "delay", ms: "1h", duration: "1h" });
    await plc.addFault({ kind: "idle-close", ms: "1h" });
    dial(plc.port, "127.0.0.1").on("error", () => {}).resume().write(Buffer.from("0001000000020107", "hex"));
    await plc.verify({ withinMs: 20000 });
    await plc.action("reboot", { ms: "1h" });
    const waiting = plc.verify({ count: 9, withinMs: 200000 }).catch(() => "cut short");
    await plc.close();
    for await (const event of events);
    console.log(Response === original, await waiting, await plc.reset().catch((error) => error.message));`;
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ["--input-type=module", "-e", script],
    { cwd: ROOT },
  );
  expect([stdout, stderr]).toEqual(["true cut short the simulator was closed\n", ""]);
});
