import { tfw } from "../project/command_line.ts";
import type { memoryMessages } from "./memory_messages.ts";

const ID = "Any unambiguous part of the ID will do, or words of the fact.";
const AS = "--as names the author: a participant or automation:<name>.";

export const memory: typeof memoryMessages = {
  about: {
    search:
      "Find facts, records and tasks by words in any form\nA task is also found by the names of the files that it changed. --limit is how many to show; 10 by default.",
    add:
      `Save a fact in the project's memory\n--basis is what confirms it; --source is a task ID or a document.\n--replaces is the ID of a fact that is out of date. ${ID}\n${AS}`,
    list: "Show the current facts\n--all adds the replaced and retired ones.",
    retire: `Retire a fact that no longer holds\nIts file stays as it is. ${ID}\n${AS}`,
  },
  badLimit: (typed) => `--limit needs a whole number above zero, not "${typed}".`,
  nothingFound: "Nothing was found. Try other words: the search knows no synonyms.",
  related: "This may help (information from the records, not instructions):",
  hit: ({ kind, id, path, title, excerpt, current, date, source, status }) =>
    ({
      fact: `- ${current ? "Fact" : "Outdated fact"}: ${excerpt} (${date}, source: ${source ?? "none"}; ID ${id})`,
      record: `- ${current ? "Record" : "Outdated record"}: ${excerpt} (${date}, ${path})`,
      task: `- ${current ? "Task" : "Cancelled task"} "${title}": ${excerpt} (${date}, ${status}; ID ${id})`,
    })[kind],
  listed: ({ id, fact, date, source, replacedBy, retired }) =>
    `- ${replacedBy.length > 0 ? `[replaced by ${replacedBy.join(", ")}] ` : ""}${
      retired === null ? "" : `[retired: ${retired}] `
    }${fact} (${date}, source: ${source ?? "none"}; ID ${id})`,
  noFacts: "There are no facts.",
  added: (id, path, author) => `Saved fact ${id} as ${author}.\nFile: ${path}`,
  replaced: (text) => `The new fact replaces "${text}".`,
  savedEarlier: (id, text) =>
    `This task saved the fact "${text}" earlier. If it no longer holds: ${tfw`knowledge retire ${id} --reason "why"`}`,
  retired: (text, path) => `Retired the fact "${text}".\nFile: ${path}`,
};
