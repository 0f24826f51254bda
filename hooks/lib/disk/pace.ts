/** How many asynchronous calls must answer before the first synchronous one, which no timer can interrupt. */
const PROBATION = 8;
/** A local disk answers in microseconds; a network takes a millisecond or more. */
const SLOW_MS = 1;
const MS_PER_ENTRY = 0.02;
/** A slow call adds this much doubt, and a quick one removes 1 per entry. So a few pauses of a busy processor are forgiven. */
const DOUBT_PER_SLOW_CALL = 8;
const MAX_DOUBT = 4 * DOUBT_PER_SLOW_CALL;
const HOPELESS_MS = 250;
const REMOTE_MS = 10;

/**
 * Chooses between synchronous and asynchronous calls for names and dates. On a quick disk, synchronous ones cost a third
 * as much. On a slow disk only parallel calls help, so once it has proved slow, every later call is asynchronous.
 */
export class Pace {
  #answers = 0;
  #quickestMs = Infinity;
  #doubt = 0;

  /** Whether calls may be synchronous. */
  get isQuick(): boolean {
    return this.#answers >= PROBATION && this.#doubt < MAX_DOUBT && !this.isRemote;
  }

  /** Whether every answer so far has been slow, so that only the most needed files should be asked for. */
  get isRemote(): boolean {
    return this.#answers > 0 && this.#quickestMs > REMOTE_MS;
  }

  /** Waits for an asynchronous call, and learns from the time that it took. */
  async watch<T>(call: () => Promise<T>): Promise<T> {
    const started = performance.now();
    const result = await call();
    this.#answers++;
    this.#quickestMs = Math.min(this.#quickestMs, performance.now() - started);
    return result;
  }

  /** Runs a synchronous call, and learns from the time that it took. The finer clock would cost a tenth of the call. */
  measure<T>(call: () => T): T {
    const started = Date.now();
    let entries = 0;
    try {
      const result = call();
      if (Array.isArray(result)) entries = result.length;
      return result;
    } finally {
      const ms = Date.now() - started - entries * MS_PER_ENTRY;
      const doubt = ms > HOPELESS_MS ? MAX_DOUBT : ms > SLOW_MS ? DOUBT_PER_SLOW_CALL : -Math.max(1, entries);
      this.#doubt = Math.max(0, this.#doubt + doubt);
    }
  }
}
