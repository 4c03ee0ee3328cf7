import js from "@eslint/js";
import typescript from "typescript-eslint";

// The agent-protocol module is CommonJS, since the skill's users `require` it.
const commonJs = {
  files: ["assets/clients/**/*.js"],
  languageOptions: { sourceType: "commonjs", globals: { console: "readonly", process: "readonly" } },
  rules: { "@typescript-eslint/no-require-imports": "off" },
};

export default [js.configs.recommended, ...typescript.configs.strict, commonJs];
