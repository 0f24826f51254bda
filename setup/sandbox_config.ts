import { CODEX } from "../hooks/project/layout.ts";

export const CONFIG_FILE = `${CODEX}/config.toml`;

/** Codex reads `..` from `.codex/`, so this is the root: an agent started in a subfolder can still write its trace. */
export const SANDBOX_CONFIG = '[sandbox_workspace_write] # TFW\nwritable_roots = [".."] # TFW\n';
