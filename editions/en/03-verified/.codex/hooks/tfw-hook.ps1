# Starts TFW under Deno, for an agent's event or a command. Generated: edits are lost at the next update.
# ASCII only, for Windows PowerShell 5.1. It leaves standard input to Deno, because PowerShell would re-encode it.
# An event in the root meets no cmdlet, because finding the first one takes as long as the event does.

$name = "$($args[0])"
$isEvent = @('SessionStart', 'PreCompact', 'Stop', 'PreToolUse', 'SubagentStart') -ccontains $name
# The start and the end of a turn tell what is missing; each tool call need not repeat it.
$isQuiet = $name -ceq 'PreToolUse'
$noDeno = '{"systemMessage":"TFW is in manual mode: Deno was not found, so install it from deno.com or set TFW_DENO to its path."}'
$noBundle = '{"systemMessage":"TFW is in manual mode: its program files are missing or will not start, so wait for syncing to finish or update TFW and Deno."}'

# An event must exit 0 whatever happens.
$exitManual = {
  param($json)
  if ($isQuiet) { exit 0 }
  if ($isEvent) { $json; exit 0 }
  (ConvertFrom-Json $json).systemMessage
  exit 1
}

$here = $PWD.ProviderPath
$hooks = $PSScriptRoot
# `\\?\C:\...` is a drive's path in its long form, and no share.
if ($hooks -like '\\[?]\?:\*') { $hooks = $hooks -replace '^....' }
$main = "$hooks/tfw/main.js"

# An organisation's policy may constrain the language, which leaves cmdlets as the only way to ask about a file.
$isFullLanguage = { $ExecutionContext.SessionState.LanguageMode -eq 'FullLanguage' }
$hasBundle = {
  if (& $isFullLanguage) { return ([System.IO.FileInfo]$main).Length }
  (Get-Item -LiteralPath $main -ErrorAction Ignore).Length
}
$isShare = {
  if ($hooks -like '\\*') { return $true }
  if (& $isFullLanguage) { return ([System.IO.DriveInfo]$hooks).DriveType -eq 'Network' }
  (Get-Item -LiteralPath $hooks).PSDrive.DisplayRoot -like '\\*'
}
if (-not ($isQuiet -or (& $hasBundle))) { & $exitManual $noBundle }

$ownPath = $env:PATH
$isOnWindows = $env:OS -ceq 'Windows_NT'
if ($isOnWindows) {
  $deno = 'deno.exe'
  $path = '{0};{1}\.deno\bin;{2}\Microsoft\WinGet\Links;{1}\scoop\shims;{3}\chocolatey\bin;{4}\Deno;{4}\WinGet\Links;{2}\tfw' -f $env:PATH, $env:USERPROFILE, $env:LOCALAPPDATA, $env:ProgramData, $env:ProgramFiles
  if ($path -like '*"*') { $path = $path -replace '"' }
  $userHome = $env:USERPROFILE
} else {
  $deno = 'deno'
  $path = '{0}:{1}/.deno/bin:{1}/.local/bin:{1}/.cargo/bin:/opt/homebrew/bin:/home/linuxbrew/.linuxbrew/bin:/usr/local/bin:/usr/bin:{1}/.local/share/tfw' -f $env:PATH, $env:HOME
  $userHome = $HOME
}
if ($env:TFW_DENO) { $deno = $env:TFW_DENO }

$flags = '--quiet', '--no-config', '--no-lock', '--no-npm', '--no-remote', '--v8-flags=--no-lazy,--no-regexp-tier-up,--min-semi-space-size=8,--max-semi-space-size=8,--heap-growing-percent=30'
$permissions = '--allow-read', '--allow-env'
# Write permission is given relative to the current folder: a comma in an absolute path would split it in two.
$write = '--allow-write=.'
$extra = '--no-prompt'
$folder = "$hooks/../.."
if ($isEvent -and @("$here\.codex\hooks", "$here/.codex/hooks") -ccontains $hooks) { $folder = $null }
switch -CaseSensitive ($name) {
  'whoami' { $write = '--allow-write=.tfw-device'; $folder = $userHome }
  'trust' { $extra = '--allow-run' }
  'doctor' { $extra = '--allow-run' }
  'welcome' { $extra = '--allow-run' }
  'board' { $extra = '--allow-net=127.0.0.1', '--allow-run=explorer.exe,open,xdg-open', '--v8-flags=--min-semi-space-size=2,--max-semi-space-size=2' }
  'SessionStart' { $extra = '--no-prompt', '--v8-flags=--max-opt=1' }
  'search' { $extra = '--no-prompt', '--v8-flags=--max-opt=2' }
  'run' { $extra = '--allow-run' }
  'verify' { $extra = '--allow-run' }
  'card' { $extra = '--allow-run' }
  'task' { $extra = '--allow-run' }
  'plan' { $extra = '--allow-run', '--allow-net' }
  'git' { $extra = '--allow-run' }
  'quick-fix' { $extra = '--allow-run' }
}
if ($name -ceq 'board') { $write = '--deny-write' }
if ($name -ceq 'welcome') { $noDeno = '{"systemMessage":"TFW needs Deno, a free program. To install it, open PowerShell from the Start menu, paste the line winget install DenoLand.Deno and press Enter. deno.com describes other ways. Then start this file again."}' }
# Deno opens a file on a network share only when it has every permission.
if ($isOnWindows -and $hooks -notlike "$env:SystemDrive\*" -and (& $isShare)) {
  $permissions = '--allow-all'
  $write = @()
  $extra = '--no-prompt'
}

$call = $MyInvocation
$words = $args
$runCommand = {
  # Started with -File, PowerShell splits a text such as `-5%: too low` at its colon; its own command line is intact.
  $isFile = -not $call.Line
  if ($isFile -and (& $isFullLanguage)) {
    $words = [System.Environment]::GetCommandLineArgs().Where({ $_ -like '*tfw-hook.ps1' }, 'SkipUntil') |
      Select-Object -Skip 1
  }
  # PowerShell 5.1 drops quotes and empty strings from a program's arguments, so they travel in the environment.
  $separator = [string][char]31
  $env:TFW_ARGS = (@('tfw') + @(@($words) -replace $separator, ' ')) -join $separator

  if ($call.ExpectingInput -and -not $isFile) {
    # Text piped inside PowerShell, as in `'text' | & tfw-hook.ps1 risk`, is not on the process's standard input.
    $OutputEncoding = [System.Text.Encoding]::UTF8
    Get-Variable input -Scope 1 -ValueOnly | ForEach-Object { $_ } | & $deno run $flags $permissions $write $extra $main
  } else {
    & $deno run $flags $permissions $write $extra $main
  }
}

try {
  $env:PATH = $path
  if ($folder) {
    # A relative path to Deno would mean something else in the other folder.
    if ($env:TFW_DENO) { $deno = Convert-Path -LiteralPath $deno -ErrorAction Ignore }
    else { $deno = @(Get-Command $deno -CommandType Application -ErrorAction Ignore)[0].Path }
    $env:PATH = $ownPath
    Push-Location -LiteralPath $folder
  }
  $env:TFW_CWD = $here
  $env:TFW_ROOT = "$hooks/../.."
  $env:TFW_LANG = 'en'
  $env:DENO_NO_UPDATE_CHECK = '1'
  if ($isEvent) {
    # Otherwise PowerShell would look for a missing Deno in every installed module.
    $PSModuleAutoLoadingPreference = 'None'
    & $deno run $flags $permissions $write $extra $main $name
  } else { & $runCommand }
} catch {
  & $exitManual $noDeno
} finally {
  if ($folder) { Pop-Location }
  $PSModuleAutoLoadingPreference = $env:TFW_ARGS = $env:TFW_CWD = $env:TFW_ROOT = $env:TFW_LANG = $null
  $env:PATH = $ownPath
}
if (-not $isEvent) { exit $LASTEXITCODE }
if ($LASTEXITCODE) {
  if (& $hasBundle) { $isQuiet = $false }
  & $exitManual $noBundle
}
# TFW-END
