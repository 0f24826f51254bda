import type { Outcome } from "../cli/command.ts";
import { currentSession } from "../codex/session.ts";
import { t } from "../messages/mod.ts";
import { Disk } from "../project/disk/disk.ts";
import { Gaps } from "../project/disk/gaps.ts";
import { readManifest } from "../project/manifest.ts";
import { Refusal } from "../project/refusal.ts";
import { findProject, type Project } from "../project/root.ts";
import { openWorkspace } from "../project/workspace.ts";
import { askCodex } from "./ask_codex.ts";
import { checkDeno, checkEntries, checkFiles, runHooks } from "./check_installation.ts";
import { type CheckName, type Diagnosis, ok, problem, skipped, warning } from "./diagnosis.ts";

/** Is TFW really on in `root`, for a user who is in `cwd`? Both are real paths. No problem ends the examination. */
export async function diagnose(root: string, cwd: string): Promise<Outcome> {
  const project = findProject(cwd, root);
  const marker = await attempt("root", async () => ok("root", t.doctor.root(root, (await project).edition)));
  const files = await attempt("files", () => checkFiles(root));
  const checks = [
    checkDeno(),
    ...marker,
    ...files,
    ...await attempt("entries", () => checkEntries(root)),
    ...allOk(marker) ? await attempt("actor", async () => checkActor(await project)) : [
      skipped("actor", t.doctor.actorSkipped),
    ],
    // Only an unchanged program is known to write nothing in a rehearsal.
    ...allOk([...marker, ...files]) ? await attempt("hook-run", () => runHooks(root)) : [
      skipped("hook-run", t.doctor.hooksSkipped),
    ],
    ...await attempt("codex", () => askCodex(root, cwd)),
  ];
  const problems = checks.filter(({ status }) => status === "problem").length;
  const manifest = await new Gaps().attempt(() => readManifest(new Disk(root)));
  const version = typeof manifest === "object" ? manifest.version : undefined;
  return {
    text: [t.doctor.version(version), "", ...checks.map(render), "", t.doctor.verdict(problems)].join("\n"),
    json: { healthy: problems === 0, root, version: version ?? null, checks },
    failed: problems > 0,
  };
}

/** An unknown actor turns nothing off: they are asked who they are before their first write. */
async function checkActor(project: Project): Promise<Diagnosis> {
  const { actor, profiles } = await openWorkspace(project, { session: currentSession() });
  if (actor.name !== undefined) return ok("actor", t.doctor.actor(t.people.youAre(actor.name, actor.source)));
  const mustChoose = !Deno.env.get("TFW_ACTOR") && profiles.some(({ automation }) => !automation);
  return warning("actor", { message: t.doctor.noActor, fix: mustChoose ? t.doctor.chooseActor() : actor.problem });
}

/** A refusal's own words name its cause and its fix. */
async function attempt(check: CheckName, work: () => Promise<Diagnosis | Diagnosis[]>): Promise<Diagnosis[]> {
  try {
    return [await work()].flat();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = check === "root" ? t.doctor.noRoot : check === "codex" ? t.doctor.noCodex : t.doctor.unread;
    return [problem(check, { message, fix: error.message })];
  }
}

function allOk(diagnoses: readonly Diagnosis[]): boolean {
  return diagnoses.every(({ status }) => status === "ok");
}

function render(diagnosis: Diagnosis): string {
  const width = Math.max(...Object.values(t.doctor.labels).map(({ length }) => length)) + 2;
  const line = t.doctor.labels[diagnosis.status].padEnd(width) + diagnosis.message;
  return "fix" in diagnosis ? `${line}\n${" ".repeat(width)}${diagnosis.fix}` : line;
}
