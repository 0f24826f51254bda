#!/bin/sh
# Usage: inside.sh DIR PROGRAM ARGS... Runs a Windows program under DIR's Wine, in the current folder, which must be on
# one of its drives. Start it in a network namespace: the Wine server makes every socket, and starts and ends here.
set -eu
export WINEPREFIX="$1/prefix" WINEDEBUG="${WINEDEBUG:--all}" LC_ALL=C.UTF-8
shift
# explorer.exe would inherit the pipes of whichever program first wants it, and keep them open.
export WINEDLLOVERRIDES='mshtml=;explorer.exe=;powershell.exe=n'
export WINEPATH='C:\tools\deno;C:\tools\pwsh' DENO_DIR='C:\deno-cache'
export DENO_NO_UPDATE_CHECK=1 POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off

mkdir -p "$WINEPREFIX"
wineserver -p
trap 'wineserver -k; wineserver -w' EXIT
trap 'exit 1' INT TERM
# Debian's Wine has no preloader to reserve the addresses that Windows fixes. A randomly placed heap covers one of them
# in about one start of 7,000, and that program does not start. So addresses are not randomised, here or in any child.
wine() { setarch --addr-no-randomize /usr/lib/wine/wine64 "$@" < /dev/null; }
wine wineboot > /dev/null 2>&1
wine "$@"
