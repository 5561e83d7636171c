/** The names of the columns that the loads add to their work tables, beside a model's own. */
export const workColumn = /^_[A-Z]/;
