// Loaded before TFW's own code by the wrapper that `faults.ts` makes. It imports nothing, so it needs no import map.
const { action, at = 1, on = "", times = 1, error = "busy", clock = 0, folder } = JSON.parse(Deno.env.get("FAULT")!);
const { writeTextFileSync } = Deno;

/** As Deno reports them; `shared` and `denied` are how Windows refuses a file that another program holds. */
const ERRORS = {
  busy: () => new Deno.errors.Busy("Device or resource busy (os error 16)"),
  shared: () => new Error("The process cannot access the file (os error 32)"),
  denied: () => new Deno.errors.PermissionDenied("Access is denied. (os error 5)"),
  full: () => new Error("No space left on device (os error 28)"),
  io: () => new Error("Input/output error (os error 5)"),
};

let seen = 0;

function before(operation: string) {
  if (!new RegExp(on).test(operation) || (operation === "answer" && action === "fail")) return;
  const strikes = action !== undefined && ++seen >= at && (times === "always" || seen < at + times);
  writeTextFileSync(`${folder}/operations`, `${operation}\n`, { append: true });
  if (!strikes) return;
  writeTextFileSync(`${folder}/struck`, operation);
  if (action === "fail") throw ERRORS[error]();
  if (action === "kill") Deno.kill(Deno.pid, "SIGKILL");
  // A pause stops the whole process, as a suspended one is stopped, until the test takes the file away.
  while ([...Deno.readDirSync(folder)].some(({ name }) => name === "hold")) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
}

function intercept(owner, name: string, describe: (...args) => string | undefined) {
  const original = owner[name];
  const call = function (...args) {
    const operation = describe(...args);
    if (operation !== undefined) before(operation);
    return original.apply(this, args);
  };
  owner[name] = name.endsWith("Sync") ? call : function (...args) {
    return Promise.try(() => call.apply(this, args));
  };
}

for (const suffix of ["", "Sync"]) {
  for (const name of ["mkdir", "remove", "chmod", "utime", "truncate", "writeFile", "writeTextFile"]) {
    intercept(Deno, name + suffix, (path) => `${name} ${path}`);
  }
  for (const name of ["rename", "link", "copyFile"]) {
    intercept(Deno, name + suffix, (from, to) => `${name} ${from} ${to}`);
  }
  intercept(Deno, `open${suffix}`, (path, how) => how?.create || how?.createNew ? `create ${path}` : undefined);
  for (const name of ["write", "sync", "syncData"]) intercept(Deno.FsFile.prototype, name + suffix, () => name);
}
intercept(Deno.stdout, "writeSync", () => "answer");

if (clock !== 0) {
  const { now } = Date;
  Date.now = () => now() + clock;
  globalThis.Date = new Proxy(Date, { construct: (real, args) => new real(...args.length > 0 ? args : [real.now()]) });
}
