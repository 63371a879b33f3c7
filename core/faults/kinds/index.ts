import { badQuality } from "./bad-quality.ts";
import { blackhole } from "./blackhole.ts";
import { close } from "./close.ts";
import { corrupt } from "./corrupt.ts";
import { deaf } from "./deaf.ts";
import { delay } from "./delay.ts";
import { drop } from "./drop.ts";
import { duplicate } from "./duplicate.ts";
import { error } from "./error.ts";
import { freeze } from "./freeze.ts";
import { hold } from "./hold.ts";
import { idleClose } from "./idle-close.ts";
import { ignoreWrite } from "./ignore-write.ts";
import { limit } from "./limit.ts";
import { merge } from "./merge.ts";
import { pad } from "./pad.ts";
import { refuse } from "./refuse.ts";
import { reset } from "./reset.ts";
import { split } from "./split.ts";
import { stale } from "./stale.ts";
import { throttle } from "./throttle.ts";
import { truncate } from "./truncate.ts";
import { wrongId } from "./wrong-id.ts";

export const FAULT_KINDS = [
  delay,
  throttle,
  hold,
  drop,
  error,
  badQuality,
  stale,
  ignoreWrite,
  split,
  merge,
  truncate,
  corrupt,
  pad,
  duplicate,
  wrongId,
  close,
  reset,
  refuse,
  limit,
  idleClose,
  deaf,
  blackhole,
  freeze,
] as const;
