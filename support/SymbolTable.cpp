#include "support/SymbolTable.h"

#include "llvm/Support/MemoryBuffer.h"

#include <elf.h>

using namespace llvm;

namespace bufsmith {

void forEachSymbol(
    StringRef path,
    function_ref<void(const ELFSymbol &, const char *name)> visit) {
  auto buffer = MemoryBuffer::getFile(path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!buffer)
    return;
  auto file = expectedToOptional(HostELFFile::create((*buffer)->getBuffer()));
  auto sections = file ? expectedToOptional(file->sections()) : std::nullopt;
  if (!sections)
    return;
  // The static table, unless it is stripped, holds the dynamic symbols too.
  const HostELFFile::Elf_Shdr *table = nullptr;
  for (const HostELFFile::Elf_Shdr &section : *sections)
    if (section.sh_type == SHT_SYMTAB ||
        (section.sh_type == SHT_DYNSYM && !table))
      table = &section;
  if (!table)
    return;
  auto names = expectedToOptional(file->getStringTableForSymtab(*table));
  auto symbols = expectedToOptional(file->symbols(table));
  if (names && symbols)
    for (const ELFSymbol &symbol : *symbols)
      if (symbol.st_size > 0 && symbol.st_name < names->size())
        visit(symbol, names->data() + symbol.st_name);
}

} // namespace bufsmith
