// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%bufferize,plant{fault=share-alloc}' | FileCheck %s

// Run one after the other, the iterations would still give the right result.
// CHECK: :[[@LINE+4]]:12: error: race in plant: 'memref.store': races with an access in another iteration
// CHECK: :[[@LINE+5]]:7: note: the other access is made by 'memref.copy' here
func.func @main(%t: tensor<2xindex>) -> tensor<2xindex> {
  %result = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2xindex> {
    %own = tensor.from_elements %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %own into %out[%i] [1] [1] : tensor<1xindex> into tensor<2xindex>
    }
  }
  return %result : tensor<2xindex>
}
