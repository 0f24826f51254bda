#!/bin/sh
# Starts TFW under Deno, for an agent's event or a command. Generated: edits are lost at the next update.
# Git may check this file out with CRLF, which sh cannot run. The first line then stores a CR, and the second removes them all.
eol=lf
[ "$eol" = lf ] || exec sh -c "$(tr -d '\r' < "$0")" "$0" "$@" # A comment must end this line.

case ${1-} in
  SessionStart | PreCompact | Stop | PreToolUse | SubagentStart) event=yes ;;
  *) event= ;;
esac

# The start and the end of a turn tell what is missing; each tool call need not repeat it.
quiet=
[ "${1-}" != PreToolUse ] || quiet=yes

# An event must exit 0 whatever happens: Codex reads exit code 2 as "block".
manual_mode() {
  [ -z "$quiet" ] || exit 0
  if [ -n "$event" ]; then printf '%s\n' "$1"; exit 0; fi
  printf '%s\n' "$2" >&2
  exit 1
}
no_deno() { manual_mode '{"systemMessage":"TFW is in manual mode: Deno was not found, so install it from deno.com or set TFW_DENO to its path."}' 'TFW is in manual mode: Deno was not found, so install it from deno.com or set TFW_DENO to its path.'; }
no_bundle() { manual_mode '{"systemMessage":"TFW is in manual mode: its program files are missing or will not start, so wait for syncing to finish or update TFW and Deno."}' 'TFW is in manual mode: its program files are missing or will not start, so wait for syncing to finish or update TFW and Deno.'; }

deno=$(command -v "${TFW_DENO:-deno}")
if [ -z "$deno${TFW_DENO-}" ]; then
  for deno in "$HOME/.deno/bin/deno" \
    "$HOME/.local/bin/deno" \
    "$HOME/.cargo/bin/deno" \
    "/opt/homebrew/bin/deno" \
    "/home/linuxbrew/.linuxbrew/bin/deno" \
    "/usr/local/bin/deno" \
    "/usr/bin/deno" \
    "$HOME/.local/share/tfw/deno"; do
    [ -x "$deno" ] && break
  done
fi
case $deno in /*) ;; *) deno=$PWD/$deno ;; esac
if [ ! -f "$deno" ] || [ ! -x "$deno" ]; then no_deno; fi

case $0 in
  *.codex/hooks/tfw-hook.sh) root=${0%.codex/hooks/*}. ;;
  *) root=$(dirname -- "$0")/../.. ;;
esac
export TFW_CWD="$PWD" TFW_LANG=en DENO_NO_UPDATE_CHECK=1
CDPATH='' cd -P -- "$root" || no_bundle
export TFW_ROOT="$PWD"
main=$PWD/.codex/hooks/tfw/main.js
[ -s "$main" ] || no_bundle

# Write permission is given relative to the current folder: a comma in an absolute path would split it in two.
write=--allow-write=. extra=--no-prompt
case ${1-} in
  whoami) write=--allow-write=.tfw-device; cd -- "${HOME:-.}" || exit 1 ;;
  trust) extra=--allow-run ;;
  doctor) extra=--allow-run ;;
  welcome) extra=--allow-run ;;
  board) extra='--allow-net=127.0.0.1 --allow-run=explorer.exe,open,xdg-open --v8-flags=--min-semi-space-size=2,--max-semi-space-size=2' ;;
  SessionStart) extra='--no-prompt --v8-flags=--max-opt=1' ;;
  search) extra='--no-prompt --v8-flags=--max-opt=2' ;;
  run) extra=--allow-run ;;
  verify) extra=--allow-run ;;
  card) extra=--allow-run ;;
  task) extra=--allow-run ;;
  plan) extra='--allow-run --allow-net' ;;
  git) extra=--allow-run ;;
  quick-fix) extra=--allow-run ;;
esac
[ "${1-}" != board ] || write=--deny-write

permissions="--allow-read --allow-env $write $extra"
# Deno opens a file on a network share, or in /dev/shm, only when it has every permission.
case $TFW_ROOT in /dev/*) permissions=--allow-all ;; //*) [ "${OS-}" != Windows_NT ] || permissions=--allow-all ;; esac

# shellcheck disable=SC2086 # $permissions are several flags.
set -- run --quiet --no-config --no-lock --no-npm --no-remote --v8-flags=--no-lazy,--no-regexp-tier-up,--min-semi-space-size=8,--max-semi-space-size=8,--heap-growing-percent=30 $permissions "$main" "$@"
[ -n "$event" ] || exec "$deno" "$@"
quiet=
"$deno" "$@" || no_bundle
# TFW-END
# TFW-END