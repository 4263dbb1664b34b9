// RUN: bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "expressions", "results": [-4, -3, 1, -7, 7]}
func.func @expressions() -> (index, index, index, index, index) {
  %x = arith.constant -7 : index
  %floor = affine.apply affine_map<(x) -> (x floordiv 2)>(%x)
  %ceil = affine.apply affine_map<()[x] -> (x ceildiv 2)>()[%x]
  %mod = affine.apply affine_map<(x) -> (x mod 4)>(%x)
  %min = affine.min affine_map<(x) -> (0, x, -x)>(%x)
  %max = affine.max affine_map<(x) -> (0, -x, x)>(%x)
  return %floor, %ceil, %mod, %min, %max : index, index, index, index, index
}

// The serial loop visits 1 and 3, and the condition holds only for 3.
// CHECK{LITERAL}: "loops", "results": [[4, 3, 2, 1, 0], 3]}
func.func @loops() -> (memref<5xindex>, index) {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloc() : memref<5xindex>
  affine.parallel (%i) = (0) to (5) {
    affine.store %i, %buffer[4 - %i] : memref<5xindex>
  }
  %sum = affine.for %i = max affine_map<() -> (0, 1)>() to min affine_map<() -> (9, 5)>() step 2 iter_args(%sum = %c0) -> index {
    %term = affine.if affine_set<(i) : (i - 2 >= 0, i - 3 == 0)>(%i) -> index {
      %value = affine.load %buffer[%i - 2] : memref<5xindex>
      affine.yield %value : index
    } else {
      affine.yield %c0 : index
    }
    %next = arith.addi %sum, %term : index
    affine.yield %next : index
  }
  return %buffer, %sum : memref<5xindex>, index
}
