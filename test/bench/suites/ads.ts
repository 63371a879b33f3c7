import { PYTHON } from "../../support/paths.ts";
import { benchNotifications } from "../ads-notifications.ts";
import { libmodbus, peerFile, type Suite, simrack } from "../contender.ts";

const pyads = {
  name: "pyads",
  command: (port: number) => [PYTHON, peerFile("pyads-server.py"), `${port}`],
};

export const suite: Suite = {
  protocol: "ads",
  contenders: [simrack("ads"), libmodbus, pyads],
  more: benchNotifications,
};
