// The generator makes no math.absi, so only this seed and its mutants have one.

// RUN: rm -rf %t && mkdir -p %t/seeds && cp %s %t/seeds && echo 'func.func' > %t/seeds/cut.mlir
// RUN: bufsmith fuzz --seed 1 --runs 300 --size 10 --jobs 1 --out %t/run --seeds %t/seeds \
// RUN:   --load-pass-plugin %faults --pipeline 'plant-only{fault=invalid when=math.absi}' 2>&1 \
// RUN:   | FileCheck %s
// CHECK-DAG: warning: {{.*}}cut.mlir:2
// CHECK-DAG: warning: {{.*}}seeds.mlir:{{[0-9]+}}: not used as a seed: it is undefined
// CHECK: 1 finding in
// RUN: grep math.absi %t/run/findings/*/reduced.mlir
// RUN: %python %S/Inputs/summary.py %t/run \
// RUN:   'a["sources"]["seed"]["checks"] == 1 and a["verdicts"]["finding"] > 5'

// RUN: rm %t/seeds/seeds.mlir
// RUN: %status 2 bufsmith fuzz --runs 1 --out %t/run --seeds %t/seeds
// RUN: %status 2 bufsmith fuzz --runs 1 --out %t/run --seeds %s --no-feedback

func.func @main(%t: tensor<?xi32>, %i: index) -> (tensor<?xi32>, i32) {
  %old = tensor.extract %t[%i] : tensor<?xi32>
  %size = math.absi %old : i32
  %new = tensor.insert %size into %t[%i] : tensor<?xi32>
  return %new, %old : tensor<?xi32>, i32
}

// -----

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %none = arith.divsi %zero, %zero : i32
  return %none : i32
}
