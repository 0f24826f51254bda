import assert from "node:assert/strict";
import { assertAll, assertReadings, lastChange, POSIX, WINDOWS } from "./shell_cases.ts";

const { raw } = String;

Deno.test("PowerShell: reading changes nothing and leaves no doubt", () =>
  assertAll(WINDOWS, "", [
    raw`Get-Content -Raw -Encoding UTF8 .\a.md; type 'C:\dir\'; dir; git status 2>&1`,
    "rg 'a>b' 2>$null; rg \"a`\">b\" > NUL; rg ‘a>b’ “c>d” *> $NULL; rg 'it''s > a'",
    "ls # > a\n<# rm a\n> b #> pwd",
    "gci -Recurse | Where-Object { $_.Length -gt 1kb -and $_.Name -notlike '*.md' } | Sort-Object Name | ft -Auto",
    "gci | ?{$_.Name.ToLower().EndsWith('.md')} | %{ \"$($_.Name): $($_.Length)\" }",
    "gci | Select-Object Name, @{n='KB'; e={[math]::Round($_.Length / 1KB, 1)}}",
    "$i = 0; Get-Content a | ForEach-Object { $i++; '{0}: {1}' -f $i, $_ }",
    "$lines = Get-Content a; $lines[10..20]; (Get-Content a)[0]; (gc a).Count; 1..3",
    "[Console]::OutputEncoding = [System.Text.Encoding]::UTF8; $env:X='1'; [IO.File]::ReadAllText('a')",
    "if (Test-Path a) { gc a } elseif (-not (Test-Path b)) { 'no' } else { Write-Host no }",
    "if(!(Test-Path a)){ return }",
    "foreach ($f in Get-ChildItem) { [pscustomobject]@{ Name = $f.Name } }",
    "for ($i=0; $i -lt 3; $i++) { $i }",
    "Get-ChildItem `\r\n  -Force |\r\n  Select-String -Pattern 'a','b'",
    "Remove-Item a -WhatIf; ni b -wi; Set-Content c x -WhatIf:$true",
    raw`Remove-Item Env:\X; Set-Content env:Y 1; gci | Tee-Object -Variable v`,
    "@'\nRemove-Item a > b\n'@",
  ]));

Deno.test("PowerShell: redirects, cmdlets and aliases give the paths that they change", () =>
  assertReadings(WINDOWS, [
    ["'x' > a; ls >>b; ls *> c; ls 2> d; 'x'>e", "write a; append b; write c; write d; write e"],
    [raw`SET-CONTENT -val x -LiteralPath 'Отчёт 1\it''s.md'`, "write Отчёт 1/it's.md"],
    ["Add-Content -Path:a -Value:x; ac b '- item'; Set-Content –Path c x", "append a; append b; write c"],
    ["ls | Out-File -Enc utf8 a; ls | Out-File -FilePath b -Append; ls | tee c", "write a; append b; write c"],
    ["ls | Export-Csv a -NoTypeInformation; clc b", "write a; write b"],
    ["New-Item -ItemType Directory -Force -Path a, b | Out-Null; mkdir -p c/d", "mkdir a; mkdir b; mkdir c/d"],
    ["ni a -Type File; New-Item -Path b -Name c", "write a; write b/c"],
    [raw`Remove-Item -Recurse -Force -EA 0 out\*.md,b -Confirm:$false`, "delete out/*.md; delete b"],
    ["del a -WhatIf:$false", "delete a"],
    [raw`Move-Item -Dest b a; Rename-Item x\a b`, "move a > b; move x/a > x/b"],
    ["Copy-Item a,b c; gc a -Raw | Set-Content d; gc a -Tail 1 > e", "write c < a b; write d < a; write e"],
    [raw`ri d:\a; ri \b; ri ~\c; ri ..\..\d`, "delete D:/a; delete C:/b; delete C:/Users/anna/c; delete C:/d"],
    [raw`ri \\server\share\a`, "delete //server/share/a"],
    [raw`Set-Location -Path a; ri x; cd ..\b; ri y; cd..; ri z`, "delete a/x; delete b/y; delete z"],
    ["cd a; [IO.File]::WriteAllText('b', 'x', [Text.UTF8Encoding]::new($false))", "write b"],
    ["if (-not (Test-Path a)) { md a } ri b; $x = ni c; & { ri d }", "mkdir a; delete b; write c; delete d"],
    ["$null = New-Item a; [void](New-Item b)", "write a; write b"],
    ["powershell.exe -NoProfile -ExecutionPolicy Bypass -Command \"Set-Content a 'x'\"", "write a"],
    ["(Get-Content a) -replace 'x','y' | Set-Content a", "write a"],
  ]));

Deno.test("PowerShell: a write that cannot be named is a doubt, not a change", () =>
  assertAll(WINDOWS, "unsure", [
    "python x.py",
    raw`.\build.ps1`,
    "& $tool a",
    "$p = 'a'; Set-Content $p x",
    raw`Set-Content "$env:TEMP\a" x`,
    raw`Set-Content $PWD\a x`,
    "Set-Content (Join-Path a b) x",
    "gci | Remove-Item",
    "gci | % { $_.Delete() }",
    "gci | % Delete",
    "Remove-Item a -Include *.tmp",
    "Remove-Item @options",
    "Set-Content -Pa a x",
    "cd $d; ri a",
    "if ($x) { cd a }; ri b",
    "ri D:a",
    "$later = { ri a }",
    "[IO.File]::WriteAllText($p, 'x')",
    "[IO.File]::WriteAllText('a' + $b, 'x')",
    "powershell -EncodedCommand AAAA",
    "cmd /c del a",
    "sc.exe query spooler",
    "Set-Content a 'open",
  ]));

Deno.test("PowerShell: the text that goes into a file is known, without what is searched for", () => {
  const added = (command) => lastChange(command, WINDOWS).added;
  assert.equal(added("Set-Content a 'x', \"y`tz\""), "x\r\ny\tz\r\n");
  assert.equal(added("@'\r\n$x 'y'\r\n'@ | Out-File a"), "$x 'y'\r\n");
  assert.equal(added("$text = @'\nnew\n'@\nSet-Content a -Value $text -NoNewline"), "new");
  assert.equal(added("$text = 'old'; $text = gc b; Set-Content a $text -NoNewline"), undefined);
  assert.equal(added("[IO.File]::AppendAllText('a', 'new')"), "new");
  assert.doesNotMatch(added("(gc a) -replace 'old', 'new' | Set-Content a"), /old/);
  assert.match(added("(gc a) -replace 'old', 'new' | Set-Content a"), /new/);
  assert.doesNotMatch(added("$t = 'old'; Set-Content a (gc a).Replace($t, '')"), /old/);
  assert.doesNotMatch(added("[IO.File]::WriteAllText('a', $text -replace 'old')") ?? "", /old/);
  assert.equal(added("gc a | ? { $_ -notmatch 'old' } | Set-Content b"), undefined);
});

Deno.test("PowerShell: content that depends on the running shell has no rewrite", () => {
  for (const value of ["$x", '"a $x"', "(Get-Date)", "('a' + 'b')", "'a'.ToUpper()", "1kb"]) {
    assert.equal(lastChange(`${value} | Set-Content a`, WINDOWS).rewrite, undefined, value);
  }
});

Deno.test("PowerShell: calls of TFW are trusted, but not what surrounds them", () =>
  assertReadings(WINDOWS, [
    [raw`powershell.exe -NoProfile -ExecutionPolicy Bypass -File .codex\hooks\tfw-hook.ps1 task new 'a > b'`, ""],
    [raw`$env:TFW_ACTOR='anna'; & 'C:\my p\.codex\hooks\tfw-hook.ps1' task log 1 "rm a; «b» << c" --next d`, ""],
    [raw`.\.codex\hooks\tfw-hook.ps1 status > a; ri b`, "write a; delete b"],
    ["& .codex/hooks/tfw-hook.ps1 verify 1", "unsure"],
  ]));

Deno.test("plain PowerShell is recognised on other systems", () =>
  assertReadings(POSIX, [
    [raw`ls | Out-File a\b`, "write a/b"],
    ["@'\nit's\n'@ > a", "write a"],
    ["pwsh -c 'ni a'", "write a"],
  ]));
