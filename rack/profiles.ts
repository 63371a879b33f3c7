import { within } from "../core/input/input-error.ts";
import { Instance, type InstanceOptions } from "../core/instance.ts";
import { type ProfileInput, ProfileLoader } from "../core/profile/load.ts";
import type { ProfileSource } from "../core/profile/source.ts";
import { type CatalogEntry, catalogEntry } from "./catalog.ts";
import { packagePath } from "./installation.ts";

export const loader = new ProfileLoader(packagePath("profiles"));

export function entryFor(source: ProfileSource): CatalogEntry {
  return source.locating(() => within(["simulator"], () => catalogEntry(source.data.simulator)));
}

/** Checks the whole profile and builds its device, but opens no port. */
export async function createInstance(
  profile: ProfileInput,
  options: Omit<InstanceOptions, "loader">,
): Promise<Instance> {
  const source = await loader.load(profile, process.cwd());
  const { simulator } = await entryFor(source).load();
  return new Instance(simulator, source, { ...options, loader });
}

/** Throws what `serve` would throw for a bad profile. */
export async function checkProfile(profile: ProfileInput): Promise<Instance["loaded"]> {
  const instance = await createInstance(profile, {
    seed: 1,
    epoch: Date.now(),
    paused: true,
    onProblem() {},
  });
  await instance.close();
  return instance.loaded;
}
