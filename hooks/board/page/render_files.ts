import { basename, dirname } from "pathe";
import type { ChangedFile, ResultFile } from "../board.ts";
import { boardMessages } from "../messages.ts";
import { type Html, html, typed } from "./html.ts";
import type { Page } from "./page.ts";
import { renderBadge, renderFileName } from "./render_parts.ts";

/** A task may rename a thousand scans. */
const CHANGES_SHOWN = 100;
const LINE_KINDS: Readonly<Record<string, string>> = { "+": "ins", "-": "del" };
const PLACE_TONES = { folder: "plain", deleted: "plain", outside: "warning", missing: "bad" } as const;

export function renderResults(page: Page, files: readonly ResultFile[]): Html {
  const { places } = boardMessages.page;
  const items = files.map(({ written, path, kind, inside }) => {
    const remark = kind !== "file" && renderBadge({ text: places[kind], tone: PLACE_TONES[kind] });
    if (path === null) return html`<li>${typed(written)} ${remark}</li>`;
    return html`
      <li>${renderFile(page, path, kind === "file", remark)}</li>
      ${inside.map((file) => html`<li class="inside">${renderFile(page, file, true)}</li>`)}
    `;
  });
  return html`<ul class="files">${items}</ul>`;
}

export function renderChanges(page: Page, changes: readonly ChangedFile[]): Html {
  const say = boardMessages.page;
  const items = changes.slice(0, CHANGES_SHOWN).map(({ path, from, kind, by, exists, restoring, diff }) => {
    const remarks = [
      renderBadge({ text: say.changeKinds[kind], tone: "plain" }),
      by === "unknown" && renderBadge({ text: say.byUnknown, tone: "warning" }),
      renderBadge({
        text: say.restoring[restoring],
        tone: restoring === "no-copy" || restoring === "unrecorded" ? "warning" : "plain",
      }),
    ];
    return html`
      <li>
        ${renderFile(page, path, exists && kind !== "deleted", html`${remarks}`)}
        ${from !== undefined && html`<p class="quiet">← ${typed(`${page.board.name}/${from}`)}</p>`}
        ${typeof diff === "string" ? html`<p class="quiet">${say.noDiff[diff]}</p>` : diff && renderDiff(path, diff)}
      </li>
    `;
  });
  return html`
    <ul class="files">${items}</ul>
    ${changes.length > CHANGES_SHOWN && html`<p class="quiet">${say.moreFiles(changes.length - CHANGES_SHOWN)}</p>`}
    ${changes.some(({ restoring }) => restoring === "possible") && html`<p class="quiet">${say.howToRestore}</p>`}
  `;
}

/** A file's name over the folder that holds it. */
function renderFile(page: Page, path: string, canOpen: boolean, remarks: Html | false = false): Html {
  return html`
    <p class="badges"><b>${canOpen ? renderFileName(page, path) : typed(basename(path))}</b> ${remarks}</p>
    <p class="quiet" dir="auto">${dirname(`${page.board.name}/${path}`).replaceAll("/", " › ")}</p>
  `;
}

function renderDiff(path: string, lines: readonly string[]): Html | false {
  const rows = lines.slice(1).map((line) => {
    if (line.startsWith("@@") || line === "…") return html`<span class="quiet">…</span>`;
    return html`<span class="${LINE_KINDS[line[0]!]}">${line[0]} ${line.slice(1)}</span>`;
  });
  return rows.length > 0 && html`
    <details>
      <summary data-key="diff:${path}">${boardMessages.page.diff}</summary>
      <pre class="diff">${rows}</pre>
    </details>
  `;
}
