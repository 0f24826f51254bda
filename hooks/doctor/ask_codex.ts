import { EVENT_NAMES } from "../codex/event_name.ts";
import { findsRoot } from "../codex/grant.ts";
import { type CodexView, viewProject } from "../codex/view.ts";
import { withCodex } from "../codex/with_codex.ts";
import { t } from "../messages/mod.ts";
import { isWithin, WORK } from "../project/layout.ts";
import { type Diagnosis, ok, problem, skipped } from "./diagnosis.ts";

/** Codex's own word on the project, from the root and from a subfolder: the user's, if they are in one. */
export function askCodex(root: string, cwd: string): Promise<Diagnosis[]> {
  const subfolder = cwd !== root && isWithin(root, cwd) ? cwd : `${root}/${WORK}`;
  return withCodex(async (server, program) => {
    const [atRoot, below] = [await viewProject(server, root), await viewProject(server, root, subfolder)];
    return [
      ok("codex", t.doctor.codex(program)),
      ...atRoot.hooksEnabled ? [] : [problem("hooks-enabled", t.doctor.hooksOff(atRoot.configFile))],
      folderTrust(atRoot),
      ...hookTrust(atRoot),
      discovery(below, subfolder),
      writeAccess(below),
    ];
  });
}

function folderTrust({ folder }: CodexView): Diagnosis {
  if (folder === "trusted") return ok("folder-trust", t.doctor.folderTrusted);
  if (folder === "unseen") return skipped("folder-trust", t.doctor.folderUnseen);
  return problem("folder-trust", t.doctor.folderUntrusted());
}

function hookTrust({ folder, hooksEnabled, hooks, warnings }: CodexView): Diagnosis[] {
  if (folder !== "trusted" || !hooksEnabled) return [skipped("hook-trust", t.doctor.hookTrustSkipped)];
  const states = EVENT_NAMES.map((event) => {
    const hook = hooks.find((hook) => hook.event === event);
    return { event, state: hook === undefined ? "unlisted" : hook.enabled ? hook.trust : "disabled" } as const;
  });
  const problems = [...Map.groupBy(states, ({ state }) => state)].flatMap(([state, group]) => {
    const events = group.map(({ event }) => event);
    return state === "trusted" ? [] : [problem("hook-trust", t.doctor.hookStates[state](events, warnings))];
  });
  return problems.length > 0 ? problems : [ok("hook-trust", t.doctor.hooksTrusted)];
}

function discovery({ folder, rootMarkers }: CodexView, subfolder: string): Diagnosis {
  if (folder !== "unseen") return ok("subfolder", t.doctor.subfolderFound);
  return problem("subfolder", findsRoot(rootMarkers) ? t.doctor.nestedRoot(subfolder) : t.doctor.noRootMarker());
}

function writeAccess({ folder, sandboxMode, rootWritable }: CodexView): Diagnosis {
  // The settings that open the root are in the project, so Codex has to find and trust the project first.
  if (folder !== "trusted") return skipped("subfolder-write", t.doctor.writeSkipped);
  if (rootWritable) return ok("subfolder-write", t.doctor.rootWritable);
  return problem("subfolder-write", sandboxMode === "workspace-write" ? t.doctor.rootNotWritable : t.doctor.readOnly);
}
