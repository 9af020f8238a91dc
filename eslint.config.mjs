// TypeScript checks names and types, so these rules cover the rest.
export default [
  {
    files: ["**/page/*.js"],
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-unused-vars": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
