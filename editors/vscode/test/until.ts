import { setTimeout as sleep } from "node:timers/promises";

/** Milliseconds. Only a failing test waits this long, so it can suit the busiest machine. */
export const patience = 120_000;

/** Runs a check until it stops throwing. */
export async function until<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(400);
    }
  }
}
