import { logStamp } from "./ids.ts";
import { projectMessages } from "./messages.ts";
import { authorInId } from "./people/profile.ts";
import { readUnanswered } from "./tasks/comments.ts";
import { taskState, waitsFor } from "./tasks/state.ts";
import { tracePath } from "./tasks/task_folder.ts";
import type { Task, TaskState } from "./tasks/tasks.ts";
import { isOwn, type SummaryLine, type Workspace } from "./workspace.ts";

const MAX_DISCUSSED = 6;
const FINISHED_ON_REMOTE = 3;
const FINISHED_TO_SEE = 10;
/** A session writes nothing down, so it cannot know whether an acceptance was told. It is told for this long. */
const NEWS_MS = 7 * 24 * 3_600_000;
/** A return's reason gets this many times more room than an ordinary line. */
const VITAL = 6;

/** The actor's tasks that came back from review, with the reasons. These open the summary. */
export async function returnLines(workspace: Workspace): Promise<SummaryLine[]> {
  const returns = (await ownOpenTasks(workspace)).flatMap((task) => {
    const { returned } = taskState(workspace, task);
    return returned === undefined ? [] : [{ ...returned, id: task.id }];
  });
  return returns.length === 0 ? [] : [{ text: projectMessages.news.returned(returns), weight: VITAL }];
}

/** What waits for the actor, and what colleagues have done with the actor's tasks. */
export async function teamLines(workspace: Workspace): Promise<SummaryLine[]> {
  const { tasks, actor, project } = workspace;
  const say = projectMessages.news;
  const describe = (task: Task): Task & TaskState => ({ ...task, ...taskState(workspace, task) });
  const inReview = (await tasks.open()).filter(({ status, trace }) => status === "review" && trace !== undefined);
  const own = (await ownOpenTasks(workspace)).map(describe);

  const toReview = inReview.filter((task) => waitsFor(workspace, task, actor.name)).map(describe)
    // An edition that has reviewers of its own names the work that waits for them.
    .filter(({ reviewer }) => reviewer !== undefined || project.extension === undefined)
    .sort((a, b) => Number(b.reviewer !== undefined) - Number(a.reviewer !== undefined));
  const sent = own.filter(({ reviewer }) => reviewer !== undefined && reviewer !== actor.name);
  const blocked = own.filter(({ status, returned }) => status === "blocked" && returned === undefined);
  const since = logStamp(new Date(Date.now() - NEWS_MS));
  const accepted = (await ownReviewedTasks(workspace)).map(describe)
    .filter(({ acceptedBy, moved = "" }) => acceptedBy !== undefined && moved >= since);

  const discussed = new Map(
    [...own.filter(({ status, returned }) => status === "review" || returned), ...toReview, ...accepted]
      .map((task) => [task.id, task]),
  );
  const comments = await Promise.all(
    [...discussed.values()].slice(0, MAX_DISCUSSED).map(async (task) => {
      const theirs = (await readUnanswered(workspace, task)).filter(({ author }) => author !== actor.name).reverse();
      return [...Map.groupBy(theirs, ({ author }) => author)]
        .map(([author, said]) => ({ id: task.id, author, texts: said.map(({ text }) => text) }));
    }),
  );

  const lines: (SummaryLine | false)[] = [
    toReview.length > 0 && { text: say.toReview(toReview, actor.name !== undefined), weight: 3 },
    comments.flat().length > 0 && { text: say.comments(comments.flat()), weight: 2 },
    accepted.length > 0 && { text: say.accepted(accepted) },
    sent.length > 0 && { text: say.sent(sent) },
    blocked.length > 0 && { text: say.blocked(blocked) },
  ];
  return lines.filter((line) => line !== false);
}

/** Newest first. */
async function ownOpenTasks(workspace: Workspace): Promise<Task[]> {
  return (await workspace.tasks.open()).filter((task) => isOwn(workspace, task)).reverse();
}

/** The actor's lately finished tasks that may have been through a review. */
async function ownReviewedTasks({ tasks, disk, gaps, profiles, actor }: Workspace): Promise<Task[]> {
  if (profiles.length < 2 || actor.name === undefined) return [];
  const ownOf = (some: Task[]): Task[] => some.filter(({ owner }) => owner === actor.name);
  // On a remote drive there is no time to date the finished tasks, so the actor's newest stand in for the latest.
  if (disk.isRemote) {
    const begun = (await tasks.folders(["done"])).filter(({ id }) => authorInId(profiles, id) === actor.name);
    return ownOf(await tasks.readAll(begun.slice(-FINISHED_ON_REMOTE)));
  }
  // Most tasks are finished with no review, and searching a trace costs less than parsing it.
  const folders = await tasks.recentlyDoneFolders(FINISHED_TO_SEE, Date.now() - NEWS_MS);
  const traces = await Promise.all(folders.map((folder) => gaps.attempt(() => disk.readText(tracePath(folder)))));
  return ownOf(await tasks.readAll(folders.filter((_, i) => traces[i]?.text.includes("review"))));
}
