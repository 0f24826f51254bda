/**
 * Where a shim looks for Deno after PATH, which the desktop app and a login shell often lack.
 * `$NAME` is an environment variable. The last place of each list is the copy that `install` makes.
 */
export const DENO_PLACES: Readonly<Record<"posix" | "windows", readonly string[]>> = {
  posix: [
    "$HOME/.deno/bin/deno",
    "$HOME/.local/bin/deno",
    "$HOME/.cargo/bin/deno",
    "/opt/homebrew/bin/deno",
    "/home/linuxbrew/.linuxbrew/bin/deno",
    "/usr/local/bin/deno",
    "/usr/bin/deno",
    "$HOME/.local/share/tfw/deno",
  ],
  windows: [
    "$USERPROFILE/.deno/bin/deno.exe",
    "$LOCALAPPDATA/Microsoft/WinGet/Links/deno.exe",
    "$USERPROFILE/scoop/shims/deno.exe",
    "$ProgramData/chocolatey/bin/deno.exe",
    "$ProgramFiles/Deno/deno.exe",
    "$ProgramFiles/WinGet/Links/deno.exe",
    "$LOCALAPPDATA/tfw/deno.exe",
  ],
};
