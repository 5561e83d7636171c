/** Something that the user can mend. Commands print its message, without a stack trace, and exit with 1. */
export class Failure extends Error {
  override readonly name = "Failure";
}

/** A command's exit code. */
export async function exitCodeOf(command: () => Promise<number>): Promise<number> {
  try {
    return await command();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`starsmith: ${error.message}`);
    return 1;
  }
}
