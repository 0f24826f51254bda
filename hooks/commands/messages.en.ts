import { counted, few, quoted, secretPlaces } from "../lib/words.en.ts";
import { tfw } from "../project/command_line.ts";
import type { commandMessages } from "./messages.ts";

const AS = "--as names the author: a participant or automation:<name>.";
const ID = "<id> can be any unambiguous part of an ID, or words of the title.";

export const commands: typeof commandMessages = {
  about: {
    status: "Show the participant, the active task and any mismatches",
    check:
      "Check all tasks, facts and shared files\nExits with 1 if there are mismatches or something could not be read.\n--dismiss with --reason dismisses a false mismatch.",
    taskNew:
      `Create a task and start work on it\n--goal is the desired result. --criterion says how to check it and --step is a step of the plan; both can be repeated.\n--role is the AI's role. --later leaves the task in new.\n${AS}`,
    taskStart:
      `Continue a task in this session, or reopen it\n--take takes over someone else's task and logs the handover.\n${ID}\n${AS}`,
    taskLog:
      `Add an entry to the work log\n--next records the next step. On a task in review, the entry is a comment.\n${ID}\n${AS}`,
    taskTick: `Tick criteria that are met\n<n…> are their numbers, from 1.\n${ID}\n${AS}`,
    taskFinish:
      `Finish a task, accept it, or send it for review\n--met gives the numbers of the criteria that are met, and --log an entry for the work log.\n--result names the finished files; the default is the files that the task changed.\n--fact and --basis save a fact in the project's memory, and --replaces names the outdated one. With nothing to remember: --knowledge "do not keep: reason".\n--to sends the task to that participant for review.\n${ID}\n${AS}`,
    taskMove:
      `Change a task's status: new, doing, review, done or blocked\n--result and --knowledge are as in task finish. --to names the reviewer.\nblocked needs --reason. When a task is returned from review, the reason becomes its next step.\n${ID}\n${AS}`,
    taskCancel: `Cancel a task\nIt goes to done, marked as cancelled, and does not count as achieved.\n${ID}\n${AS}`,
    taskShow: `Show a task's trace and results\n${ID} An old path to the task works too.`,
    taskList:
      "List tasks\n--status keeps only the statuses you name, and --owner one participant's tasks.\n--since YYYY-MM-DD keeps those changed since that day. --waiting keeps those that wait for your review or were returned to you.",
    risk:
      "Look for secrets and personal numbers in text from standard input\nExits with 1 if it finds one. It does not judge what the text means.",
    allow:
      `Save the user's consent to a held write\n<id> is in the refusal, and --reason is the user's answer. A secret in the project's records cannot be allowed.\n${AS}`,
    peopleAdd: "Create a participant's profile\n--automation creates a profile for unattended runs.",
    trust: `Allow Codex to run TFW's checks in this project
Shows what will change in your Codex settings and asks you to agree. With --yes it does not ask.
The permission covers this computer, this folder and TFW's hooks only.`,
    peopleList: "List participants",
    whoami:
      "Show who signs the records, or choose who does on this computer\nThe choice is kept in your home folder, not in the project.",
  },
  allClean: "No mismatches.",
  checking: (done, all) => `Tasks checked: ${done} of ${all}`,
  mismatch: ({ id, owner, message, fix }) => `[${id}]${owner ? ` (${owner})` : ""} ${message}\n  ${fix}`,
  unscanned: (files) => `Not searched for secrets: ${few(files, 5)}.`,
  checkTotal: (mismatches, unread) =>
    `Mismatches: ${mismatches}.${
      unread > 0 ? ` ${counted(unread, "file")} could not be read, so the check is incomplete.` : ""
    }`,
  noSuchMismatch: (query) => `There is no open mismatch "${query}". To list them: ${tfw`check`}`,
  dismissed: (id) => `Mismatch ${id} is dismissed.`,
  taskCreated: ({ id, path, status }, owner) =>
    `Created task ${id} as ${owner}.\nFolder: ${path}\n${
      status === "new" ? `To start it: ${tfw`task start ${id}`}` : "Now do the work."
    }`,
  taskStarted: ({ id, path }, owner) => `${owner} is now working on task ${id}.\nFolder: ${path}`,
  logged: (id) => `Added to the work log of task ${id}.`,
  taskMoved: ({ id, status, path }) => `Task ${id} is now in ${status}.\nFolder: ${path}`,
  taskCancelled: ({ id, path }) => `Task ${id} is cancelled.\nFolder: ${path}`,
  reviewerAsked: (person) => `${person} will be told at the start of their next session.`,
  noReturnReason: (id) => `No reason was given. Tell the owner what to fix: ${tfw`task log ${id} "what to fix"`}`,
  alreadyReturned: (id) =>
    `You have already returned this task. To tell the owner what to fix: ${tfw`task log ${id} "what to fix"`}`,
  repeatFinish: "Nothing from this call was saved. It is simplest to repeat it whole, with what is missing.",
  results: (paths) => `Result: ${few(paths, 10)}`,
  alreadyClosed: (id) => `The task is already closed. To reopen it: ${tfw`task start ${id}`}`,
  factOrKnowledge: "Give either --fact or --knowledge.",
  toNeedsReview: "--to names a reviewer, so it goes only with the status review.",
  commented: (id) => `Saved a comment on task ${id}. Its status and owner are unchanged.`,
  commentHasNoStep: (id) =>
    `For now you can only comment on this task, without --next. To return it for more work: ${tfw`task move ${id} doing --reason "what to fix"`}`,
  tickWhenAccepting: (id) =>
    `The task was sent for review. Whoever accepts it ticks the criteria: ${tfw`task finish ${id} --met <numbers>`}`,
  comments: (comments) =>
    ["Comments:", ...comments.map(({ time, author, text }) => `- ${time ? `${time}, ${author}: ` : ""}${text}`)]
      .join("\n"),
  standing: ({ reviewer, returned, blocked, outcome, cancelReason, doubt }) =>
    [
      reviewer && `waiting for ${reviewer}`,
      returned && `returned by ${returned.by}${returned.reason ? `: ${returned.reason}` : " with no reason"}`,
      blocked && blocked !== returned?.reason && `held up: ${blocked}`,
      outcome === "cancelled" && `cancelled${cancelReason ? `: ${cancelReason}` : ""}`,
      doubt,
    ].filter(Boolean).map((remark) => `— ${remark}`).join(" "),
  noSuchPerson: (typed, people) =>
    `There is no participant "${typed}". The project has: ${few(people, 10) || "nobody"}.`,
  notANumber: (label, typed) => `${label}: "${typed}" is not a number. Criteria are numbered from 1.`,
  notADate: (label, typed) => `${label}: "${typed}" is not a date. Write it like this: 2026-12-25.`,
  unticked: (criteria) =>
    `These criteria are not ticked in the trace: ${
      few(criteria.map(quoted))
    }. Tell the user which of them were not checked.`,
  noSuchResult: (path) =>
    `The result "${path}" was not found. Name an existing file or folder inside the project, other than the task's own folder or trace.`,
  resultsNow: (results) =>
    [
      "The results are now at:",
      ...results.map(({ written, path, deletedBy }) =>
        `- ${path ?? `${written} (${deletedBy ? `deleted in task ${deletedBy}` : "not found"})`}`
      ),
    ].join("\n"),
  noTasks: "No tasks.",
  riskNeedsInput: "Pass the text on standard input.",
  riskTooLarge: "The text is over 4 MB and was not checked. Split it up.",
  riskNotText: "This is not text, or it mixes encodings, so it was not checked. Save it as UTF-8.",
  riskClean:
    "No secrets or personal numbers of a known kind. This check sees shapes, not meaning: judge the rest yourself.",
  riskSecret: (places) => `Found a secret (${secretPlaces(places)}). Do not write this text to the shared folder.`,
  riskPersonal: (places) => `Found personal data (${secretPlaces(places)}). Write it only if the user agrees.`,
  allowed: (id) => `The consent to write ${id} is saved. Repeat that write unchanged.`,
};
