/** The lines of `deploy/script.hbs` around its definitions. They have a hash of all the text between them, so none can imitate them. */
const opening = /^ {4}BEGIN -- Definitions ([\da-f]{64})$/m;

/**
 * `deploy.sql` without its migrations, procedures, views and descriptions, which are most of its text. It deploys to a
 * database that has those already. In any other it changes nothing, and returns a row.
 */
export function shortScript(script: string): string | undefined {
  const found = opening.exec(script);
  const end = found ? script.lastIndexOf(`\n    END; -- Definitions ${found[1]}\n`) : -1;
  if (!found || end < 0) return undefined;
  return `${script.slice(0, found.index)}BEGIN ROLLBACK TRANSACTION; SELECT 1 AS Differs; RETURN;${script.slice(end)}`;
}
