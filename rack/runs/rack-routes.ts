import { HTTPException } from "hono/http-exception";
import type { Route } from "../admin/routes.ts";
import type { Supervisor } from "./supervisor.ts";

export function rackRoutes(supervisor: Supervisor): Route[] {
  return [
    {
      method: "get",
      path: "/healthz",
      summary: "Whether every simulator is running",
      handle() {
        const { statuses } = supervisor;
        if (statuses.length && statuses.every(({ state }) => state === "running"))
          return { status: "ok" };
        throw new HTTPException(503, {
          message: "not every simulator is running; see /api/simulators",
        });
      },
    },
    {
      method: "get",
      path: "/api/simulators",
      summary: "Each simulator's name, state and ports",
      handle: () => ({ simulators: supervisor.statuses }),
    },
  ];
}
