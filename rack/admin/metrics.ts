import { Counter, Gauge, Registry } from "prom-client";
import type { Instance } from "../../core/instance.ts";

/** Read off the simulator at each scrape, so that requests pay nothing for metrics. */
export async function metricsResponse(instance: Instance): Promise<Response> {
  const { journal, listener, faults, clock } = instance;
  const registry = new Registry();
  registry.setDefaultLabels({ simulator: instance.simulator.name });
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[] = []): Counter =>
    new Counter({ name: `simrack_${name}_total`, help, labelNames, registers });
  const gauge = (name: string, help: string): Gauge => new Gauge({ name, help, registers });

  counter("requests", "Requests and pushed frames").inc(journal.last);
  counter("journal_dropped", "Entries that the journal has lost").inc(journal.droppedAfter(0));
  counter("connections", "Connections accepted").inc(listener.total);
  const fired = counter("fault_fired", "How often each fault has fired", ["id", "kind"]);
  for (const fault of faults.all()) fired.inc({ id: fault.id, kind: fault.kind.name }, fault.fired);
  gauge("simrack_connections_open", "Open connections").set(listener.connections.size);
  gauge("simrack_connections_peak", "The most connections open at once").set(listener.peak);
  gauge("simrack_tags", "Tags in the loaded profile").set(instance.program.tags.size);
  gauge("simrack_clock_seconds", "The device's clock").set(clock.now() / 1000);
  gauge("process_resident_memory_bytes", "Resident memory").set(process.memoryUsage.rss());
  return new Response(await registry.metrics(), {
    headers: { "Content-Type": registry.contentType },
  });
}
