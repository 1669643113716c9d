import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's globals, and checks this.
      eqeqeq: "error",
      "prefer-const": "error",
      "no-var": "error",
      "no-eval": "error",
      "no-console": "error",
      "max-lines": ["error", 250],
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!affray/)", message: "An export resolves only affray/FILE." }] },
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names are text, never markup: build nodes with h().",
        })),
      ],
    },
  },
];
