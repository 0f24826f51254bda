/** Devices and file servers disagree about the time by this much in ordinary use. */
const SLACK_MS = 2 * 60_000;

/** Whether a file's time comes from a wrong clock, or from before this one was set back. It would look new in every turn. */
export function isFromFuture({ modified }: { modified: number }): boolean {
  return modified > Date.now() + SLACK_MS;
}
