// DEFINE: %{check} = bufsmith check %s --load-pass-plugin %faults
// RUN: %{check} --pipeline '%bufferize,buffer-deallocation-pipeline,convert-bufferization-to-memref,plant{fault=none}'
// RUN: %status 1 %{check} --pipeline '%bufferize,buffer-deallocation-pipeline,convert-bufferization-to-memref,plant{fault=elide-copy}' | FileCheck %s

// Before deallocation, that is allowed.
// RUN: %{check} --pipeline '%bufferize'

// CHECK: :[[@LINE+2]]:3: error: memory in plant: 'func.return': returns an alias of an argument for the caller to free
func.func @main(%t: memref<2xi32>) -> memref<2xi32> {
  return %t : memref<2xi32>
}
