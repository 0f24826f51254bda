/** What the rules say about one write: it needs nothing, it needs an active task, or it is refused whatever the task. */
export type Ruling = "free" | "needs-task" | { refusal: string };
