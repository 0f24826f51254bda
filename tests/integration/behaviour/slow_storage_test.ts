import assert from "node:assert/strict";
import { GeneratedProject } from "../../../tools/bench/generate.ts";
import { patchCall, shellCall } from "../../../tools/bench/launch.ts";
import { slowStorage, stuck } from "../../../tools/bench/slow_storage.ts";
import { uuidAt, WINDOWS } from "../../../tools/lab/project.ts";
import { PASSWORD } from "../../unit/secrets_corpus.ts";
import { lacks } from "../../support/tools.ts";

const SMALL = { tasks: 30, files: 120 };
const UNFINISHED = /Проверено не всё/;

const annas = (project: GeneratedProject, status: string) =>
  project.tasks.findLast((path) => path.match(`/${status}/.*__anna__`))!;
const ruling = (answer: { hookSpecificOutput?: Record<string, string> }) =>
  answer.hookSpecificOutput?.permissionDecisionReason ?? "allowed";

/** Each file by its role, as a path from the root. */
const ROLES: Record<string, (project: GeneratedProject) => string> = {
  "the active trace": ({ anna }) => `${anna.task}/TRACE.md`,
  "a colleague's trace": ({ boris }) => `${boris.task}/TRACE.md`,
  "the actor's profile": () => "people/anna.md",
  "a candidate": ({ tasks }) => `knowledge/inbox/${tasks[0]!.split("/").at(-1)}.md`,
  "`.tfwignore`": () => ".tfwignore",
  "the device's binding": () => "../home/.tfw-device",
};

for (const [role, pathOf] of Object.entries(ROLES)) {
  Deno.test(`when ${role} never arrives, Stop names it and still finds a mismatch`, { ignore: WINDOWS }, async () => {
    using project = new GeneratedProject(SMALL);
    using _stuck = stuck(`${project.root}/${pathOf(project)}`);
    const { session } = project.anna;

    const clean = await project.event("Stop", {}, { session });
    assert.equal(clean.decision, undefined);
    assert.ok(clean.systemMessage.includes(`${pathOf(project).replace("../home/", "")} (файл не отвечает)`));
    assert.equal(ruling(await project.event("PreToolUse", patchCall("report.md", "Итог"), { session })), "allowed");

    using _lost = project.withoutResult(annas(project, "review"));
    const broken = await project.event("Stop", {}, { session });
    assert.match(broken.reason, /result\.md/);
    assert.match(broken.systemMessage, UNFINISHED);
  });
}

for (const role of ["a colleague's trace", "the actor's profile", "`.tfwignore`", "the device's binding"]) {
  Deno.test(`while ${role} is stuck, a new file is mentioned, not blamed`, { ignore: WINDOWS }, async () => {
    using project = new GeneratedProject(SMALL);
    const [session, turn] = [uuidAt(), { turn_id: uuidAt() }];
    await project.event("PreToolUse", { ...turn, ...shellCall("python3 build.py report.md") }, { session });
    project.write("report.md", "Итог");
    {
      using _stuck = stuck(`${project.root}/${ROLES[role]!(project)}`);
      const answer = await project.event("Stop", turn, { session });
      assert.equal(answer.decision, undefined);
      assert.match(answer.systemMessage, UNFINISHED);
      assert.match(answer.systemMessage, /report\.md/);
    }
    await project.event("PreToolUse", { ...turn, ...shellCall("python3 build.py report.md") }, { session });
    project.write("report.md", "Новый итог");
    assert.match((await project.event("Stop", turn, { session })).reason, /Файлы изменены вне задачи: report\.md/);
  });
}

for (const role of ["`.tfwignore`", "the device's binding"]) {
  Deno.test(`while ${role} is stuck, the guard refuses only a secret`, { ignore: WINDOWS }, async () => {
    using project = new GeneratedProject(SMALL);
    using _stuck = stuck(`${project.root}/${ROLES[role]!(project)}`);
    const session = uuidAt();
    const answer = await project.event("PreToolUse", patchCall("drafts/a.md", "Итог"), { session });
    assert.equal(ruling(answer), "allowed");
    assert.match(answer.systemMessage, UNFINISHED);
    const secret = patchCall("knowledge/a.md", `Пароль: ${PASSWORD}`);
    assert.match(ruling(await project.event("PreToolUse", secret, { session })), /секрет/);
  });
}

Deno.test("when PROJECT.md never arrives, each event says so and changes nothing", { ignore: WINDOWS }, async () => {
  using project = new GeneratedProject(SMALL);
  using _stuck = stuck(`${project.root}/PROJECT.md`);
  const before = project.snapshot();
  await Promise.all(["SessionStart", "PreToolUse", "PreCompact", "Stop"].map(async (event) => {
    const answer = await project.event(event, patchCall("report.md", "Итог"), { session: project.anna.session });
    assert.match(answer.systemMessage, /PROJECT\.md: файл не отвечает/);
    assert.deepEqual([answer.decision, ruling(answer)], [undefined, "allowed"]);
  }));
  assert.deepEqual(project.snapshot(), before);
});

Deno.test("a file that never arrives is not copied into shared memory unscanned", { ignore: WINDOWS }, async () => {
  using project = new GeneratedProject(SMALL);
  using _stuck = stuck(`${project.root}/notes.md`);
  const { session, task } = project.anna;
  const answer = await project.event("PreToolUse", shellCall(`cp notes.md ${task}/`), { session });
  assert.match(ruling(answer), /не проверен на секреты.*notes\.md: файл не отвечает/);
});

Deno.test("`tfw check` fails while a file is stuck, and names it", { ignore: WINDOWS }, async () => {
  using project = new GeneratedProject(SMALL);
  using _stuck = stuck(`${project.root}/${project.tasks[0]}/TRACE.md`);
  const { code, stdout } = await project.tfw(["check"]);
  assert.equal(code, 1);
  assert.ok(stdout.includes(`${project.tasks[0]}/TRACE.md: файл не отвечает`));
});

Deno.test("on slow storage, thousands of finished tasks do not crowd out the actor's own", {
  ignore: lacks("cc"),
}, async () => {
  using project = new GeneratedProject({ tasks: 3500, files: 0 });
  const env = slowStorage(project);
  using _lost = project.withoutResult(annas(project, "review"));
  // The first start also fills Deno's cache of compiled code.
  await project.event("Stop", {}, { session: uuidAt() });
  const answer = await project.event("Stop", {}, { session: uuidAt(), env });
  assert.ok(answer.reason?.includes(annas(project, "review").split("/").at(-1)), JSON.stringify(answer));
  assert.doesNotMatch(answer.systemMessage ?? "", /открытые задачи/);
});

for (const file of ["TRACE.md", "../../../PROJECT.md"]) {
  Deno.test(
    `when ${file} never arrives, PreCompact says that the state may be unsaved`,
    { ignore: WINDOWS },
    async () => {
      using project = new GeneratedProject(SMALL);
      using _stuck = stuck(`${project.root}/${project.anna.task}/${file}`);
      const { systemMessage } = await project.event("PreCompact", {}, { session: project.anna.session });
      assert.match(systemMessage, /Состояние задачи могло не сохраниться/);
    },
  );
}
