// The states of TwinCAT, and what each change does to values, handles and notifications.

import type { DeviceContext } from "../../core/simulator.ts";
import type { Logic } from "../../core/tags/logic.ts";
import { contains } from "../../core/tags/space.ts";
import * as codes from "./codes.ts";
import type { SubscriptionHost, Subscriptions, Watched } from "./notifications/subscriptions.ts";
import { carryOver, regionAfterChange } from "./online-change.ts";
import type { AdsProgram } from "./program.ts";
import type { Service } from "./services/service.ts";
import type { DeviceSettings } from "./settings.ts";
import { DATA_START } from "./symbols/allocate.ts";
import { fillSystemInfo } from "./symbols/system-info.ts";
import type { Region } from "./symbols/variable.ts";

export class Plc implements SubscriptionHost {
  program: AdsProgram;
  readonly logic: Logic;
  /** Those of every open connection. */
  readonly subscribers = new Set<Subscriptions>();
  private readonly context: DeviceContext;
  private isInConfigMode = false;
  private symbolVersion = 1;
  private onlineChanges = 0;
  private restarts = 0;
  private lastNotificationHandle = 0;
  private restoreInitialValues: () => void;

  constructor(program: AdsProgram, context: DeviceContext) {
    this.program = program;
    this.context = context;
    this.logic = context.logic;
    this.restoreInitialValues = rememberValues(program);
    this.publish();
  }

  get settings(): DeviceSettings {
    return this.program.settings;
  }

  /** In config mode there are no runtimes. */
  serviceAt(port: number): Service | undefined {
    if (this.isInConfigMode && port !== codes.SYSTEM_SERVICE_PORT) return undefined;
    return this.program.serviceAt(port);
  }

  nextNotificationHandle(): number {
    this.lastNotificationHandle = (this.lastNotificationHandle % 0xffff_ffff) + 1;
    return this.lastNotificationHandle;
  }

  control(service: Service, state: number): codes.Result {
    if (service === this.program.system) {
      if (state === codes.STATE_RECONFIG) this.enterConfigMode();
      else if (state === codes.STATE_RESET) this.restart();
      else return codes.NOT_SUPPORTED;
    } else if (state === codes.STATE_RUN || state === codes.STATE_STOP) {
      this.context.setRunning(state === codes.STATE_RUN);
    } else if (state === codes.STATE_RESET) {
      this.context.setRunning(false);
      this.restoreInitialValues();
      this.publish();
    } else return codes.NOT_SUPPORTED;
    return codes.OK;
  }

  /** The way out of config mode is a restart. */
  runStateChanged(): void {
    if (this.isInConfigMode && this.logic.isRunning) this.restart();
    else this.publish();
  }

  enterConfigMode(): void {
    this.isInConfigMode = true;
    this.context.setRunning(false);
    this.forgetClients();
    this.publish();
  }

  restart(): void {
    this.isInConfigMode = false;
    this.restarts++;
    this.onlineChanges = 0;
    this.forgetClients();
    this.restoreInitialValues();
    this.context.setRunning(true);
    this.publish();
  }

  download(next: AdsProgram): void {
    this.symbolVersion = (this.symbolVersion + 1) & 0xff;
    this.onlineChanges = 0;
    this.restoreInitialValues = rememberValues(next);
    this.switchTo(next, () => undefined);
  }

  changeOnline(next: AdsProgram): void {
    const former = this.program;
    this.onlineChanges++;
    this.restoreInitialValues = rememberValues(next);
    this.logic.clock.atOneMoment(() => carryOver(former, next));
    this.switchTo(next, regionAfterChange(former, next));
  }

  private switchTo(next: AdsProgram, regionFor: (watched: Watched) => Region | undefined): void {
    for (const subscriptions of this.subscribers) {
      subscriptions.relocate((watched) => {
        if (!this.isOnStatus(watched)) return regionFor(watched);
        const space = next.serviceAt(watched.port)?.status;
        return space && { ...watched.region, space };
      });
    }
    this.program = next;
    this.publish();
  }

  private forgetClients(): void {
    for (const { handles } of this.program.runtimes) handles.releaseAll();
    for (const subscriptions of this.subscribers) {
      subscriptions.forget(({ port }) => port === codes.SYSTEM_SERVICE_PORT);
    }
  }

  /** Writes the states and counters where clients read them, and tells those that watch. */
  private publish(): void {
    const { system, runtimes, platform, settings } = this.program;
    system.show(this.isInConfigMode ? codes.STATE_CONFIG : codes.STATE_RUN, this.restarts);
    const counters = runtimes.flatMap((runtime) => {
      runtime.show(this.logic.isRunning ? codes.STATE_RUN : codes.STATE_STOP, this.symbolVersion);
      if (!platform.isTwinCat3) return [];
      return fillSystemInfo(runtime.memory, runtime.port, settings.taskCycle, this.onlineChanges);
    });
    this.logic.changed();
    for (const subscriptions of this.subscribers) {
      subscriptions.sampleNow(
        (watched) =>
          this.isOnStatus(watched) || counters.some((each) => contains(each, watched.region)),
      );
    }
  }

  private isOnStatus({ port, region }: Watched): boolean {
    return region.space === this.program.serviceAt(port)?.status;
  }
}

/** Returns what puts the present values back, in all but the retain area. */
function rememberValues({ runtimes, tags }: AdsProgram): () => void {
  const copies = runtimes.flatMap(({ memory }) =>
    [...memory.areas]
      .filter(([group]) => group !== codes.RETAIN_AREA)
      .map(([group, { bytes }]) => {
        const used = bytes.subarray(group === codes.DATA_AREA ? DATA_START : 0);
        return { used, initial: Buffer.from(used) };
      }),
  );
  return () => {
    for (const { used, initial } of copies) used.set(initial);
    for (const tag of tags.all()) if (tag.signal) tag.release();
  };
}
