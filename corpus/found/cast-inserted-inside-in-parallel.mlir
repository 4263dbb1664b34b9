// InsertSliceOpSourceCastInserter tests the parent for the wrong interface, and
// puts its cast inside scf.forall.in_parallel.
// invalid-ir: canonicalize: 'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops
// EXPECT: @main -> (), argument #0 = [201.0, 27.0]
// KNOWN-FAILURE: invalid-ir
// SYMPTOM: invalid-ir in canonicalize: 'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops
#map = affine_map<(d0) -> (d0 - 1)>
module attributes {bufsmith.pipeline = "builtin.module(canonicalize)"} {
  func.func @main(%arg0: memref<?xf32>, %arg1: tensor<1x?xf32>, %arg2: tensor<?x?xf32>) attributes {bufsmith.inputs = [[dense<[2.600000e+01, 2.700000e+01]> : tensor<2xf32>, dense<[[2.010000e+02, 2.020000e+02]]> : tensor<1x2xf32>, dense<[[2.010000e+02, 2.020000e+02], [2.040000e+02, 2.050000e+02], [2.070000e+02, 2.080000e+02]]> : tensor<3x2xf32>]]} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c0_0 = arith.constant 0 : index
    %0 = scf.forall (%arg3) = (1) to (4) step (1) shared_outs(%arg4 = %arg2) -> (tensor<?x?xf32>) {
      %1 = affine.apply #map(%arg3)
      %transposed = linalg.transpose ins(%arg1 : tensor<1x?xf32>) outs(%arg1 : tensor<1x?xf32>) permutation = [0, 1] 
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %transposed into %arg4[%1, %c0_0] [1, %c2] [1, 1] : tensor<1x?xf32> into tensor<?x?xf32>
      }
    }
    %extracted = tensor.extract %0[%c0, %c0] : tensor<?x?xf32>
    memref.store %extracted, %arg0[%c0] : memref<?xf32>
    return
  }
}
