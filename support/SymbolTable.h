// Reads the symbols of an executable or shared library.

#ifndef BUFSMITH_SUPPORT_SYMBOLTABLE_H
#define BUFSMITH_SUPPORT_SYMBOLTABLE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Object/ELF.h"

namespace bufsmith {

using HostELFFile = llvm::object::ELFFile<
    llvm::object::ELFType<llvm::endianness::native, sizeof(void *) == 8>>;
using ELFSymbol = HostELFFile::Elf_Sym;

/// Calls `visit` with each symbol of the ELF file at `path` that has a size,
/// and with its null-terminated name. LLVM's symbolizer first sorts every
/// symbol, and `ObjectFile` validates the table for each, which costs 100 and
/// 10 times as much as this scan.
void forEachSymbol(
    llvm::StringRef path,
    llvm::function_ref<void(const ELFSymbol &, const char *name)> visit);

} // namespace bufsmith

#endif // BUFSMITH_SUPPORT_SYMBOLTABLE_H
