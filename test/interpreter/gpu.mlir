// RUN: %status 3 bufsmith run %s --json | FileCheck %s

// CHECK{LITERAL}: "rotate_twice", "results": [[[2, 0, 1], [5, 3, 4]]]}
func.func @rotate_twice() -> memref<2x3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %out = memref.alloc() : memref<2x3xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1)
      workgroup(%shared: memref<3xindex, #gpu.address_space<workgroup>>) {
    %id = gpu.global_id x
    %next = affine.apply affine_map<(i) -> ((i + 1) mod 3)>(%tx)
    %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%value = %id) -> index {
      memref.store %value, %shared[%tx] : memref<3xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      %loaded = memref.load %shared[%next] : memref<3xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      scf.yield %loaded : index
    }
    memref.store %last, %out[%bx, %tx] : memref<2x3xindex>
    gpu.terminator
  }
  return %out : memref<2x3xindex>
}

// CHECK: "missing_barrier", "verdict": "undefined", "message": "{{.*}}races with
func.func @missing_barrier() -> memref<2x3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %out = memref.alloc() : memref<2x3xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1)
      workgroup(%shared: memref<3xindex, #gpu.address_space<workgroup>>) {
    %id = gpu.global_id x
    %next = affine.apply affine_map<(i) -> ((i + 1) mod 3)>(%tx)
    %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%value = %id) -> index {
      memref.store %value, %shared[%tx] : memref<3xindex, #gpu.address_space<workgroup>>
      gpu.barrier
      %loaded = memref.load %shared[%next] : memref<3xindex, #gpu.address_space<workgroup>>
      scf.yield %loaded : index
    }
    memref.store %last, %out[%bx, %tx] : memref<2x3xindex>
    gpu.terminator
  }
  return %out : memref<2x3xindex>
}

// CHECK: "divergent_barrier", "verdict": "unsupported", "message": "'scf.if': a barrier under control flow that differs
func.func @divergent_barrier() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c2, %sz = %c1) {
    %y = gpu.thread_id y
    %isSecond = arith.cmpi eq, %y, %c1 : index
    scf.if %isSecond {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

// CHECK{LITERAL}: "device_memory", "results": [[7, 7]]}
func.func @device_memory() -> memref<2xi8> {
  %seven = arith.constant 7 : i8
  %host = memref.alloc() : memref<2xi8>
  %device, %allocated = gpu.alloc async () : memref<2xi8>
  %filled = gpu.memset async [%allocated] %device, %seven : memref<2xi8>, i8
  gpu.wait [%filled]
  gpu.memcpy %host, %device : memref<2xi8>, memref<2xi8>
  gpu.dealloc %device : memref<2xi8>
  return %host : memref<2xi8>
}

// CHECK: "host_frees_device_memory", "verdict": "undefined", "message": "'memref.dealloc': frees a buffer of another allocator
func.func @host_frees_device_memory() {
  %device = gpu.alloc () : memref<2xi8>
  memref.dealloc %device : memref<2xi8>
  return
}

// CHECK: "device_frees_host_memory", "verdict": "undefined", "message": "'gpu.dealloc': frees a buffer of another allocator
func.func @device_frees_host_memory() {
  %host = memref.alloc() : memref<2xi8>
  gpu.dealloc %host : memref<2xi8>
  return
}
