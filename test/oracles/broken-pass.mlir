// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// DEFINE: %{fault} = none
// DEFINE: %{plant} = %{check} --pipeline '%bufferize,plant{fault=%{fault}},cse'
// RUN: %{plant}

// REDEFINE: %{fault} = invalid
// RUN: %status 1 %{plant} | FileCheck %s --check-prefix INVALID
// INVALID: error: invalid-ir in plant: the output does not verify: 'func.return' op has 0 operands

// REDEFINE: %{fault} = unparsable
// RUN: %status 1 %{plant} | FileCheck %s --check-prefix UNPARSABLE
// UNPARSABLE: error: invalid-ir in plant: the printed output does not parse again: {{.*}}nonsense

// REDEFINE: %{fault} = segfault
// RUN: %status 1 %{plant} | FileCheck %s --check-prefix SEGFAULT
// SEGFAULT: error: crash in plant: the pass crashes (Segmentation fault)
// SEGFAULT: note: in {{.*}}PlantPass::runOnOperation

// REDEFINE: %{fault} = abort
// RUN: %status 1 %{plant} | FileCheck %s --check-prefix ABORT
// ABORT: error: crash in plant: the pass crashes (Aborted): LLVM ERROR: planted

// REDEFINE: %{fault} = stack-overflow
// RUN: %status 1 %{plant} --json | FileCheck %s --check-prefix OVERFLOW
// OVERFLOW: "signature":"crash: plant: endless recursion"

// REDEFINE: %{fault} = exit
// RUN: %status 1 %{plant} | FileCheck %s --check-prefix EXIT
// EXIT: error: crash in plant: the pass ends the process

// REDEFINE: %{fault} = memory-blow-up
// RUN: %status 1 %{plant} --timeout 60s | FileCheck %s --check-prefix MEMORY
// MEMORY: error: crash in plant: the pass runs out of memory

// REDEFINE: %{fault} = hang
// RUN: %status 1 %{plant} --timeout 100ms | FileCheck %s --check-prefix HANG
// HANG: error: hang in plant: the pass does not finish

// REDEFINE: %{fault} = slow
// RUN: %{plant} --timeout 100ms | FileCheck %s --check-prefix SLOW
// SLOW: ok {{.*}}is slow, not endless

// REDEFINE: %{fault} = endless-loop
// RUN: %status 1 %{plant} | FileCheck %s --check-prefix ENDLESS
// ENDLESS: error: wrong-result in plant: 'scf.for': takes more than the limit

// A crash costs one program, not the command.
// RUN: %status 1 %{check} %S/race.mlir --pipeline 'plant{fault=segfault when=scf.for}' | FileCheck %s --check-prefix NEXT-FILE
// NEXT-FILE: broken-pass.mlir: error: crash in plant
// NEXT-FILE: race.mlir: ok

func.func @main(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c1 to %n step %c1 iter_args(%unused = %n) -> index {
    scf.yield %i : index
  }
  return %last : index
}
