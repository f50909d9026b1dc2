import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        plugins: { "@stylistic": stylistic },
        rules: {
            "@stylistic/max-len": ["error", { code: 100, ignorePattern: '^ *"[^"]*",$' }],
            "@stylistic/semi": "error",
            "eqeqeq": "error",
            "no-eval": "error",
            "no-implied-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    { files: ["**/web/**"], languageOptions: { globals: globals.browser } },
    {
        files: ["problems/**", "tests/fixtures/**"],
        languageOptions: { sourceType: "commonjs", globals: globals.node },
    },
];
