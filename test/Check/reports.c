// RUN: rm -rf %t && mkdir %t && cd %t && cp %s 'a b.c'
// RUN: %exits(1) %judge 'a b.c' -- -O2 | FileCheck %s --strict-whitespace
// RUN: %exits(1) %judge 'a b.c' --format=json -o report.json
// RUN: python3 -m json.tool --sort-keys report.json | FileCheck %s --check-prefix=JSON
// RUN: %exits(1) %judge 'a b.c' --format=sarif | python3 -m json.tool --sort-keys | FileCheck %s --check-prefix=SARIF

// A baseline holds when lines move, and a stored one of version 1 still opens.
// RUN: (printf '\xef\xbb\xbf\n\n'; sed 's/$/\r/' %s) > 'a b.c'
// RUN: %judge 'a b.c' --baseline report.json | grep '0 new findings; 2 more in the baseline'
// RUN: %exits(1) %judge 'a b.c' --baseline %S/Inputs/baseline-1.json | FileCheck %s --check-prefix=NEW
// RUN: sed 's/"version": 1/"version": 2/' report.json > newer.json
// RUN: %exits(2) %judge 'a b.c' --baseline newer.json 2>&1 | grep 'has version 2'
// NEW: 'half' shows
// NEW: 1 new finding in 1 group; 1 more in the baseline.
void observe(void);

void scale(int fixed) {
  int whole = fixed >> 8;
  observe();
}

void halve(int n) {
  int half = n >> 1;
  observe();
}

// CHECK:      a b.c:19:3: warning: 'whole' shows {{[0-9]+}} at the call of @observe, but is -{{[0-9]+}} [wrong-value]
// CHECK-NEXT: {{^}}   19 |   observe();
// CHECK-NEXT: {{^}}      |   ^
// CHECK-NEXT:   pass: early-cse, in function scale (group 1, expression)
// CHECK-NEXT:   inputs: fixed = -{{[0-9]+}}
// CHECK:        after:
// CHECK-NEXT:     #dbg_value(whole = {{.*}}; constu 8, shra, stack_value)
// CHECK:      a b.c:24:3: note: likewise 'half' in halve
// CHECK:      Findings by pass:
// CHECK-NEXT:   2  early-cse {{ *}}2 wrong-value
// CHECK-NEXT: 2 findings in 1 group.

// JSON: "file": "a b.c",
// JSON-NEXT: "function": "scale",
// JSON: "kind": "wrong-value",
// JSON-NEXT: "line": 19,
// JSON: "pass": "early-cse",
// JSON: "variable": "whole"
// JSON: "version": 1

// SARIF: "uri": "a%20b.c"
// SARIF: "startLine": 19
// SARIF: "ruleId": "wrong-value"
// SARIF: "version": "2.1.0"
