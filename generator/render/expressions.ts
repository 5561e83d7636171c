export const expressionHelpers = {};
