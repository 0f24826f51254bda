import type { BoardEdition } from "../board/board.ts";
import { toAscii } from "../board/page/html.ts";
import { renderPage } from "../board/page/render_page.ts";
import { readBoard } from "../board/read_board.ts";
import { renderTerminal } from "../board/render_terminal.ts";
import { Screen } from "../board/screen.ts";
import { serveBoard } from "../board/serve_board.ts";
import { type Command, UsageError } from "../cli/command.ts";
import { b } from "../messages/board.ts";
import { openProject } from "../open_project.ts";
import { Context, defineCommand } from "./context.ts";

const LAST_PORT = 65535;

export default boardCommand();

export function boardCommand(edition?: BoardEdition): Command<Context> {
  return defineCommand({
    about: () => b.about,
    signature: { options: { html: "flag", serve: "flag", port: "optional" } },
    async run({ html, serve, port }, context) {
      if (html && serve) throw new UsageError(b.htmlOrServe);
      if (port !== undefined && !serve) throw new UsageError(b.portNeedsServe);
      if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= LAST_PORT)) {
        throw new UsageError(b.badPort(port));
      }
      if (!serve) {
        const board = await readBoard(await context.read(), edition);
        const text = html ? toAscii(await renderPage(board, "snapshot")) : renderTerminal(board, Screen.ofStdout());
        return { text, isRendered: true, json: board };
      }

      const { invocation, project } = context;
      await project;
      const { url, finished } = serveBoard(Number(port ?? 0), async () => {
        // `PROJECT.md` may change too while the page is open.
        const workspace = await new Context(invocation, openProject(invocation)).read();
        return await renderPage(await readBoard(workspace, edition), "live");
      });
      return { text: b.serving(url), json: { url }, running: finished };
    },
  });
}
