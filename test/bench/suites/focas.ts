import { libmodbus, type Suite, simrack } from "../contender.ts";

export const suite: Suite = { protocol: "focas", contenders: [simrack("focas"), libmodbus] };
