/**
 * A place in a model: a table's name, or `""` for the warehouse, then the keys that lead through its options.
 * `["Customer", "attributes", "City"]`, `["Sale", "references", "Customer", "at"]`, `["", "timeZone"]`.
 */
export type ModelPath = readonly string[];

/** Gives the doc comment at a place in a model. */
export type Describe = (path: ModelPath) => string | undefined;
